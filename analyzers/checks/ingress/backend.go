package ingress

import (
	"fmt"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
	"mgtriage/internal/shell"
)

const maxNamed = 4

func routeWithoutBackend() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "ingress/route-without-backend",
		Title:       "A Route has no ready pod behind it",
		Explanation: `The Service of the Route is missing or has no ready endpoint, so the router answers with a 503 error, "Application is not available".`,
		Remedy:      "Check that the selector of the Service matches the pods, and that the pods pass their readiness probes.",
		Severity:    finding.Warning,
		Needs:       []analyzers.Need{analyzers.Kind(graph.Route), analyzers.Kind(graph.Service)},
		Role:        analyzers.Symptom,
		Reads:       []graph.Kind{graph.Endpoints, graph.Pod},
		Run: func(pass *analyzers.Pass) {
			for _, route := range pass.List(graph.Route) {
				if service := cluster.RouteServiceOf(route); service.Name != "" {
					if backend := cluster.BackendOf(pass.Graph, service); backend.Broken() {
						pass.Report(describeUnserved(pass.Graph, route, backend))
					}
				}
			}
		},
	}
}

func describeUnserved(g *graph.Graph, route *graph.Object, backend cluster.Backend) analyzers.Diagnosis {
	d := analyzers.Diagnosis{
		Key:      backend.Service.Path(),
		Title:    fmt.Sprintf("%s has no ready pod behind it", route),
		Summary:  fmt.Sprintf("%s, so requests for %s fail.", backend.Problem(), route.Text("spec", "host")),
		Commands: []string{shell.Command("oc get services,endpoints,pods -n %s -o wide", route.Namespace)},
		Subjects: []graph.Ref{route.Ref, backend.Service}, DependsOn: backend.Pods, Since: backend.Since,
		Evidence: append(backend.Evidence, route.Evidence("spec", "to", "name").Noting("The Service of "+route.String())),
	}
	switch {
	case backend.State == cluster.BackendMissing:
		d.Title = fmt.Sprintf("%s sends its requests to Service %s, which does not exist", route, backend.Service.Name)
		d.Remedy = "Correct spec.to.name of the Route, or create the Service."
		if others := cluster.Names(g.ListIn(graph.Service, route.Namespace)); len(others) > 0 {
			d.Summary += " The namespace has the " + prose.Choose(len(others), "Service ", "Services ") + prose.List(others, maxNamed) + "."
		}
	// With no pod at all, the application may have been scaled down or idled on purpose.
	case len(backend.Pods) == 0:
		d.Severity = finding.Info
		d.Summary += " The input shows no pod that the Service selects."
	}
	return d
}

func routePortMissing() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "ingress/route-port-missing",
		Title:       "The target port of a Route is not a port of its Service",
		Explanation: "The router sends requests only to endpoints with the Route's target port. With none, it answers with a 503 error.",
		Remedy:      "Set spec.port.targetPort of the Route to the name of a port of the Service, or to that port's targetPort number.",
		Severity:    finding.Warning,
		Needs:       []analyzers.Need{analyzers.Kind(graph.Route), analyzers.Kind(graph.Service)},
		Run: func(pass *analyzers.Pass) {
			for _, route := range pass.List(graph.Route) {
				service := pass.Get(cluster.RouteServiceOf(route))
				if service == nil || !cluster.RouteMissesPort(route, service) {
					continue
				}
				wanted, ports := cluster.RouteTargetPort(route), list.Map(cluster.PortsOf(service), cluster.DescribeServicePort)
				pass.Report(analyzers.Diagnosis{
					Title: fmt.Sprintf("%s asks for the target port %s, which Service %s does not have", route, wanted, service.Name),
					Summary: fmt.Sprintf("The Service has %s. The router therefore finds no endpoint, and answers requests for %s with a 503 error.",
						prose.List(ports, maxNamed), route.Text("spec", "host")),
					Subjects: []graph.Ref{route.Ref},
					Evidence: []graph.Evidence{
						route.Evidence("spec", "port", "targetPort").Noting(route.String()), service.Evidence("spec", "ports").Noting(service.String()),
					},
				})
			}
		},
	}
}
