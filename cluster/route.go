package cluster

import (
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"mgtriage/graph"
)

// The namespaces of the routers, of their IngressControllers, and of the Route with which the operator tests the default router.
const (
	RouterNamespace          = "openshift-ingress"
	IngressOperatorNamespace = "openshift-ingress-operator"
	CanaryNamespace          = "openshift-ingress-canary"
)

// IngressControllerRef names an IngressController.
func IngressControllerRef(name string) graph.Ref {
	return graph.Ref{Kind: graph.IngressController, Namespace: IngressOperatorNamespace, Name: name}
}

// RouterOf names the Deployment of an IngressController.
func RouterOf(controller graph.Ref) graph.Ref {
	return graph.Ref{Kind: graph.Deployment, Namespace: RouterNamespace, Name: "router-" + controller.Name}
}

// Exclusion is the selector with which an IngressController leaves out a Route.
type Exclusion struct {
	Controller *graph.Object
	// Field is routeSelector or namespaceSelector, and Labelled is the Route or the Namespace that it does not match.
	Field    string
	Selector *metav1.LabelSelector
	Labelled *graph.Object
}

// exclusionOf reports whether an IngressController is known to leave out a Route.
func exclusionOf(g *graph.Graph, controller, route *graph.Object) (Exclusion, bool) {
	for _, e := range []Exclusion{
		{Field: "routeSelector", Labelled: route},
		{Field: "namespaceSelector", Labelled: g.Get(graph.Ref{Kind: graph.Namespace, Name: route.Namespace})},
	} {
		e.Controller = controller
		e.Selector, _ = graph.Field[*metav1.LabelSelector](controller, "spec", e.Field)
		if e.Selector != nil && e.Labelled != nil && !e.Labelled.Partial() && !graph.Matches(e.Selector, e.Labelled) {
			return e, true
		}
	}
	return Exclusion{}, false
}

// ExclusionFromAll reports whether no router serves a Route. It returns the selector of the default IngressController, or else of the first.
func ExclusionFromAll(g *graph.Graph, route *graph.Object) (Exclusion, bool) {
	controllers := slices.Clone(g.List(graph.IngressController))
	if at := slices.IndexFunc(controllers, func(controller *graph.Object) bool { return controller.Name == "default" }); at > 0 {
		controllers[0], controllers[at] = controllers[at], controllers[0]
	}
	if len(controllers) == 0 {
		return Exclusion{}, false
	}
	exclusion, excluded := exclusionOf(g, controllers[0], route)
	// The canary checks count only the default router.
	if !excluded || route.Namespace == CanaryNamespace {
		return exclusion, excluded && controllers[0].Name == "default"
	}
	// A router of another product can serve the Route. The entry of the first IngressController may be left from before it had the selector.
	routers, _ := graph.Field[[]struct {
		Name string `json:"routerName"`
	}](route, "status", "ingress")
	if len(routers) > 1 || len(routers) == 1 && routers[0].Name != controllers[0].Name {
		return exclusion, false
	}
	return exclusion, !slices.ContainsFunc(controllers[1:], func(other *graph.Object) bool {
		_, excluded := exclusionOf(g, other, route)
		return !excluded
	})
}

// Admission is the answer of one router to a Route.
type Admission struct {
	Route        *graph.Object
	Host, Router string
	Condition    graph.Condition

	position int
}

// Admissions returns the Admitted condition of each router that still exists.
func Admissions(g *graph.Graph, route *graph.Object) (admissions []Admission) {
	routers, _ := graph.Field[[]struct {
		Host       string            `json:"host"`
		Name       string            `json:"routerName"`
		Conditions []graph.Condition `json:"conditions"`
	}](route, "status", "ingress")
	for position, router := range routers {
		// The entry of a router that was deleted stays in the status.
		if _, presence := g.Lookup(IngressControllerRef(router.Name)); presence == graph.Absent {
			continue
		}
		for _, condition := range router.Conditions {
			if condition.Type == "Admitted" {
				admissions = append(admissions, Admission{route, router.Host, router.Name, condition, position})
			}
		}
	}
	return admissions
}

// Evidence points at the condition.
func (a Admission) Evidence() graph.Evidence {
	evidence := a.Route.Evidence("status", "ingress", strconv.Itoa(a.position), "conditions", "type=Admitted", "message")
	return evidence.Noting(a.Route.String() + ": " + a.Condition.String())
}

// RouteServiceOf names the Service of a Route. The name is empty for a Route that spreads its requests over several.
func RouteServiceOf(route *graph.Object) graph.Ref {
	if route.Has("spec", "alternateBackends") {
		return graph.Ref{}
	}
	return graph.Ref{Kind: graph.Service, Namespace: route.Namespace, Name: route.Text("spec", "to", "name")}
}

// RouteTargetPort returns the name or the number in spec.port.targetPort, or "".
func RouteTargetPort(route *graph.Object) string {
	if port, _ := graph.Field[*intstr.IntOrString](route, "spec", "port", "targetPort"); port != nil {
		return port.String()
	}
	return ""
}

// RouteMissesPort reports whether the target port of a Route is none of those that the endpoints of its Service have.
// The router compares it with the name of a Service port and with the number of the pod's port, never with the Service's own number.
func RouteMissesPort(route, service *graph.Object) bool {
	wanted, ports := RouteTargetPort(route), PortsOf(service)
	if wanted == "" || len(ports) == 0 || !service.Has("spec", "selector") || service.Partial() && !service.Shows("spec", "ports", "0", "name") {
		return false
	}
	isNumber := intstr.Parse(wanted).Type == intstr.Int
	return !slices.ContainsFunc(ports, func(port corev1.ServicePort) bool {
		return port.Name == wanted || isNumber && (port.TargetPort.Type == intstr.String || port.TargetPort.String() == wanted)
	})
}
