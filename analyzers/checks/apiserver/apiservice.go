package apiserver

import (
	"fmt"
	"time"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
)

const (
	apiServiceGrace = 5 * time.Minute
	discoveryFails  = "API discovery then fails for every client, which blocks namespace deletion and garbage collection."
)

func apiServiceUnavailable() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "apiserver/apiservice-unavailable",
		Title:       "An aggregated API is unavailable",
		Explanation: "An APIService has no working backend, so its API does not answer. " + discoveryFails,
		Remedy:      "Repair the pods that serve the API. If the product was uninstalled, delete its remaining APIService.",
		Severity:    finding.Critical,
		References:  []finding.Reference{finding.Runbook("cluster-kube-apiserver-operator/KubeAggregatedAPIErrors")},
		Needs:       []analyzers.Need{analyzers.Kind(graph.APIService)},
		Role:        analyzers.Symptom,
		Reads:       []graph.Kind{graph.EndpointSlice, graph.Endpoints, graph.Pod, graph.Service},
		Run:         analyzers.ForEach(unavailableAPIs, describeAPIs),
	}
}

func serviceOf(api *graph.Object) graph.Ref {
	service, _ := graph.Field[serviceName](api, "spec", "service")
	return service.ref()
}

// unavailableAPIs groups the APIServices that are down by their Service.
func unavailableAPIs(pass *analyzers.Pass) [][]*graph.Object {
	return list.GroupBy(list.Filter(pass.List(graph.APIService), func(api *graph.Object) bool {
		if serviceOf(api).Name == "" {
			return false
		}
		if available := api.Condition("Available"); available.False() {
			return cluster.Elapsed(api, available.Since(), apiServiceGrace).Possibly()
		}
		return cluster.BackendOf(pass.Graph, serviceOf(api)).Broken()
	}), serviceOf)
}

func describeAPIs(pass *analyzers.Pass, apis []*graph.Object) analyzers.Diagnosis {
	first, service := apis[0], serviceOf(apis[0])
	backend, available := cluster.BackendOf(pass.Graph, service), first.Condition("Available")
	d := analyzers.Diagnosis{
		Key: service.Path(), Title: "APIService " + first.Name + " is unavailable", DependsOn: backend.Parts(), Since: backend.Since,
		Remedy: "Repair " + service.String() + " and the pods behind it.", Commands: []string{showBackend(service)},
		Subjects: cluster.Refs(apis),
		Evidence: append([]graph.Evidence{first.Evidence("spec", "service", "name")}, backend.Evidence...),
	}
	if len(apis) > 1 {
		d.Title = fmt.Sprintf("%s that use %s are unavailable", prose.Count(len(apis), "APIService"), service)
	}
	switch {
	case backend.Broken():
		d.Title, d.Summary = d.Title+" because "+backend.Problem(), "The API server has no backend to which it can pass the requests"
	case backend.State == cluster.BackendServing:
		d.Summary = service.String() + " has ready pods, but the API server gets no answer from them"
		d.Remedy = "Check the pod network and any NetworkPolicy between the control-plane nodes and those pods. Then check their logs and serving certificate."
	default:
		d.Summary = fmt.Sprintf("The API server cannot use %s, and reports %s", service, available)
	}
	d.Summary += ". " + discoveryFails
	if !backend.Broken() {
		d.Error = available.Message
	}
	if available.False() {
		d.Since, d.Evidence[0] = available.Since(), first.ConditionEvidence("Available")
	}
	switch service.Namespace {
	case "openshift-apiserver":
		d.Affects = []graph.Ref{cluster.OperatorRef("openshift-apiserver")}
	case "openshift-oauth-apiserver":
		d.Affects = []graph.Ref{cluster.OperatorRef("authentication")}
	case "openshift-operator-lifecycle-manager":
		d.Affects = []graph.Ref{cluster.OperatorRef("operator-lifecycle-manager-packageserver")}
	}
	// The platform's own APIs cannot be uninstalled, and neither was an API whose pods exist.
	if len(d.Affects) == 0 && len(backend.Pods) == 0 && backend.State != cluster.BackendServing {
		d.Actions = []analyzers.Action{removeLeftover("APIService")}
	}
	return d
}
