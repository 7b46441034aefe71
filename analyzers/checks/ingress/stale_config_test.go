package ingress

import (
	"testing"

	"mgtriage/analyzers"
	ct "mgtriage/analyzers/checktest"
	"mgtriage/finding"
)

func TestRouterConfigStale(t *testing.T) {
	const backend, server, last = "backend be_http:shop:web\n", "  server pod:web-1:web:http:10.128.0.5:8080 10.128.0.5:8080\n", "backend be_http:zoo:web\n"
	routers := func(podAge, second string) ct.Files {
		return ct.Objects(ct.ReadyPod("shop", "web-1", "web", "a", podAge),
			ct.ReadyPod("openshift-ingress", "router-1", "router", "a", "9h"), ct.ReadyPod("openshift-ingress", "router-2", "router", "b", "9h")).
			With("ingress_controllers/default/router-1/haproxy.config", backend+server+last).With("ingress_controllers/default/router-2/haproxy.config", second)
	}
	ct.Cases(t, []analyzers.Analyzer{routerConfigStale()}, []ct.Case{
		{Name: "behind", Files: routers("1h", backend+last), ID: "ingress/router-config-stale", Severity: finding.Warning, Says: []string{"router-2 is out of date"}},
		{Name: "a new pod", Files: routers("1m", backend+last)},
		{Name: "cut short", Files: routers("1h", backend)},
		{Name: "the same", Files: routers("1h", backend+server+last)},
	})
}

func TestBackendWithoutServer(t *testing.T) {
	const backend, last = "backend be_http:shop:web\n  mode http\n", "backend be_http:zoo:web\n"
	router := func(config string, objects ...string) ct.Files {
		return ct.Objects(append(objects, ct.ReadyPod("openshift-ingress", "router-1", "router", "a", "9h"))...).
			With("ingress_controllers/default/router-1/haproxy.config", config)
	}
	ct.Cases(t, []analyzers.Analyzer{backendWithoutServer()}, []ct.Case{
		{Name: "empty", Files: router(backend + last), ID: "ingress/backend-without-server", Severity: finding.Info, Says: []string{"for Route shop/web"}},
		{Name: "served by another router", Files: router(backend+last).
			With("ingress_controllers/default/router-2/haproxy.config", backend+"  server pod:web-1:web:http:10.128.0.5:8080 10.128.0.5:8080\n"+last)},
		{Name: "cut short", Files: router(backend)},
		{Name: "collected", Files: router(backend+last, "{apiVersion: route.openshift.io/v1, kind: Route, metadata: {namespace: shop, name: web}}")},
	})
}
