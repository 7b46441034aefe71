package failure_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"mgtriage/analyzers"
	"mgtriage/analyzers/checktest"
	"mgtriage/cluster/failure"
	"mgtriage/graph"
)

const objects = `apiVersion: config.openshift.io/v1
kind: Ingress
metadata: {name: cluster}
spec: {domain: apps.c.example.com}
---
apiVersion: config.openshift.io/v1
kind: Network
metadata: {name: cluster}
spec: {serviceNetwork: [172.30.0.0/16], clusterNetwork: [{cidr: 10.128.0.0/14}]}
---
apiVersion: v1
kind: Service
metadata: {name: dns-default, namespace: openshift-dns}
spec: {clusterIP: 172.30.0.10}
---
apiVersion: v1
kind: Node
metadata: {name: n1}
status: {addresses: [{type: InternalIP, address: 10.0.0.5}]}
---
apiVersion: v1
kind: Pod
metadata: {name: db-0, namespace: shop}
spec: {nodeName: n1}
status: {phase: Running, podIP: 10.128.2.7, hostIP: 10.0.0.5}`

func TestTheEndOfAMessageDecides(t *testing.T) {
	g := checktest.Objects(objects).Graph(t)
	for _, c := range []struct{ message, class, cause string }{
		{`Get "https://x.apps.c.example.com/healthz": dial tcp: lookup x.apps.c.example.com on 172.30.0.10:53: no such host (x4 over 3m0s)`,
			"name-not-found", "the wildcard DNS record *.apps.c.example.com is missing"},
		{`Get "https://a.example.org": dial tcp: lookup a.example.org on 10.0.0.2:53: read udp 10.0.0.5:4242->10.0.0.2:53: i/o timeout`,
			"dns-failure", "the DNS server 10.0.0.2:53 gives no answer"},
		{`dial tcp: lookup a.example.org on 172.30.0.10:53: server misbehaving`, "dns-failure", "the cluster's DNS gives no answer"},
		{`Get "https://quay.io/v2/": proxyconnect tcp: dial tcp 10.9.9.9:3128: connect: connection refused`,
			"proxy-failure", "the HTTP proxy 10.9.9.9:3128 cannot be reached"},
		{`[Get "https://m.example.org/v2/": proxyconnect tcp: dial tcp 10.9.9.9:3128: i/o timeout]): ` +
			`Get "https://quay.io/v2/": proxyconnect tcp: dial tcp 10.9.9.9:3128: i/o timeout`, "proxy-failure", "the HTTP proxy 10.9.9.9:3128 cannot"},
		{`dial tcp 10.128.2.7:5432: connect: connection refused`, "refused", "Pod shop/db-0 refuses connections"},
		{`dial tcp 10.129.0.9:8443: i/o timeout`, "timed-out", "connections to the pod address 10.129.0.9:8443 time out"},
		{`Get "https://10.0.0.5:10250/metrics": dial tcp 10.0.0.5:10250: connect: no route to host`, "no-route", "port 10250 of Node n1"},
		{`Get "https://api-int.c.example.com:6443/api": dial tcp 10.0.0.9:6443: i/o timeout`, "timed-out", "the internal API load balancer"},
		{`Post "https://hook.policy.svc:443/v": x509: certificate signed by unknown authority`, "unknown-authority", "Service policy/hook"},
		{`Get "https://[fd00::1]:8443/": x509: certificate has expired or is not yet valid: current time 2026-01-02T00:00:00Z is after 2026-01-01T00:00:00Z`,
			"expired-certificate", "[fd00::1]:8443 has expired"},
		{`x509: certificate has expired or is not yet valid: current time 2026-01-01T00:00:00Z is before 2026-01-02T00:00:00Z`,
			"certificate-not-yet-valid", "not valid until 2026-01-02T00:00:00Z"},
		{"error running a tool: open /etc/tool.conf: permission denied\n: exit status 1", "permission-denied", "/etc/tool.conf"},
		{`context deadline exceeded: write /var/lib/data/x: no space left on device: context deadline exceeded`, "no-space", "/var/lib/data/x"},
		{`admission webhook "p.example.com" denied the request: secrets "x" not found`, "denied-by-webhook", "webhook p.example.com denies"},
		{`pods is forbidden: User "system:serviceaccount:a:b" cannot list resource "pods" in API group ""`, "rbac-forbidden", "to list pods"},
		{`CustomResourceDefinition.apiextensions.k8s.io \"a.b.io\" is invalid: status.storedVersions[0]: Invalid value: \"v1a\": must appear in spec.versions`,
			"stored-version-removed", "a.b.io still lists the removed version v1a"},
		{`Ingress "c" is invalid: [status.x: Invalid value: "a.b.c7": status.x in body must be of type hostname: "a.b.c7"]`, "domain-not-a-host-name", "domain c7"},
		{`Ingress "c" is invalid: [status.x: Invalid value: "a_b.org": status.x in body must be of type hostname: "a_b.org"]`, "invalid-object", "status.x"},
		{`runtime validation: \"crun\" not found in $PATH: exec: \"crun\": executable file not found in $PATH`, "runtime-not-installed", "crun"},
		{`kubelet.service: Failed at step EXEC spawning /usr/bin/kubelet: Permission denied`, "service-not-executable", "/usr/bin/kubelet"},
		{`kubelet.service: Failed at step EXEC spawning /usr/bin/kubelet: No such file or directory`, "file-not-found", "/usr/bin/kubelet"},
		{`couldn't get https://sso.example.org/.well-known/openid-configuration: unexpected response status 503`, "server-error", "sso.example.org"},
		{`error fetching namespace "shop": unable to find annotation openshift.io/sa.scc.uid-range`, "namespace-without-id-ranges", "shop lacks"},
		{`x509: certificate is valid for 192.0.2.1, not 192.0.2.2]`, "wrong-host-name", "certificate of 192.0.2.2"},
		{`ConfigMap "a" is invalid: []: Too long: must have at most 1048576 bytes`, "object-too-large", "too large"},
		{`stat /var/lib/kubelet/plugins/a/globalmount: permission denied`, "stale-volume-mount", "on node n1"},
		{`sync failed: configmaps "trusted-ca" not found`, "object-not-found", "ConfigMap trusted-ca does not exist"},
		{"runtime: failed to create new OS thread (have 4 already; errno=11)\nfatal error: newosproc", "out-of-pids", "on node n1"},
		{"WebIdentityErr: failed\ncaused by: InvalidIdentityToken: No OpenIDConnect provider found in your account for https://oidc.example.com/a",
			"cloud-oidc-provider-missing", "does not exist in the AWS account"},
		{`AccessDenied: Not authorized to perform sts:AssumeRoleWithWebIdentity`, "cloud-role-not-trusted", "does not trust"},
		{`failed to get an available volume in EC2: InvalidVolume.NotFound: The volume 'vol-1' does not exist.`, "cloud-disk-discarded", "KMS key"},
		{`InvalidVolume.NotFound: The volume 'vol-1' does not exist.`, "cloud-disk-not-found", "no longer exists"},
		{`failed to pull: reading manifest v9 in registry.example.org:5000/a/b: manifest unknown`, "image-not-found", "registry.example.org"},
	} {
		f := failure.Read(g, c.message, graph.Ref{Kind: graph.Pod, Namespace: "shop", Name: "db-0"})
		if !f.Is(c.class) {
			t.Errorf("%s: got class %+v, want %s", c.message, f.Class, c.class)
		} else if cause := f.Advice().Cause; !strings.Contains(cause, c.cause) {
			t.Errorf("%s: the cause is %q, want %q", c.message, cause, c.cause)
		}
	}
}

func TestAnUnknownEndingIsQuoted(t *testing.T) {
	for message, ending := range map[string]string{
		"syncing the widget: applying the frame: the sprocket has too many teeth\n: exit status 1": "the sprocket has too many teeth",
		"waiting for the rollout of the widget: context deadline exceeded":                         "context deadline exceeded",
		`loading the frame: there is no sprocket named "front"`:                                    `there is no sprocket named "front"`,
		"reading the stream: rpc error: connection refused":                                        "rpc error: connection refused",
	} {
		if e := failure.Classify(message); e.Class != nil || e.Ending != ending {
			t.Errorf("%q: class %+v, ending %q", message, e.Class, e.Ending)
		}
	}
}

func TestFailuresWithOneCauseShareAKey(t *testing.T) {
	g := checktest.Objects(objects).Graph(t)
	key := func(host string) string {
		return failure.Read(g, "dial tcp: lookup "+host+" on 172.30.0.10:53: no such host").Key()
	}
	if key("a.apps.c.example.com") != key("b.apps.c.example.com") || key("a.example.org") == key("b.example.org") {
		t.Error("routes should share a key, and other names should not")
	}
	if local := failure.Read(g, "dial tcp 127.0.0.1:80: connect: connection refused").Key(); local != "" {
		t.Errorf("every pod has its own localhost, but the key is %q", local)
	}
}

func TestClassesAreWellFormed(t *testing.T) {
	for _, class := range failure.Classes() {
		if slices.ContainsFunc(slices.Concat(class.Literals, class.Unless), func(literal string) bool { return literal != strings.ToLower(literal) }) {
			t.Errorf("%s has a literal that is not in lower case", class.Name)
		}
		if class.Texts().Cause == "" || class.Texts().Remedy+class.Texts().Action.Text == "" {
			t.Errorf("%s lacks a cause or a remedy", class.Name)
		}
		wordings := []failure.Advice{class.Texts().Advice}
		for _, advice := range class.Texts().At {
			wordings = append(wordings, advice)
		}
		for _, advice := range wordings {
			os.Expand(advice.Cause+advice.Detail+advice.Remedy+advice.Action.Text, func(name string) string {
				if !slices.Contains(strings.Fields("target host port server path node domain secret routers"), name) && !strings.Contains(class.Regexp, "<"+name+">") {
					t.Errorf("%s uses the unknown value %q", class.Name, name)
				}
				return ""
			})
			for _, name := range advice.Action.Risks {
				if _, known := analyzers.RiskNamed(name); !known {
					t.Errorf("%s declares the unknown risk %q", class.Name, name)
				}
			}
		}
	}
}

func FuzzClassify(f *testing.F) {
	f.Add("Get \"https://a:1\": proxyconnect tcp: lookup b on c:53: no such host\n: exit status 1")
	f.Fuzz(func(t *testing.T, message string) {
		if ending := failure.Classify(message).Ending; len(ending) > 1000 {
			t.Errorf("the ending is %d bytes long", len(ending))
		}
	})
}

func TestANodeHasNoContainerImage(t *testing.T) {
	g := checktest.Objects(objects).Graph(t)
	for subject, want := range map[graph.Ref]string{
		{Kind: graph.Node, Name: "n1"}:                     "not installed on node n1",
		{Kind: graph.Pod, Namespace: "shop", Name: "db-0"}: "in its image",
	} {
		if cause := failure.Read(g, `exec: "tool": executable file not found in $PATH`, subject).Advice().Cause; !strings.Contains(cause, want) {
			t.Errorf("%s: the cause is %q, want %q", subject, cause, want)
		}
	}
}

func TestTheEndingLeavesOutLaterLogFields(t *testing.T) {
	const want = "mkdir /data/images: permission denied"
	if got := failure.Classify(`level=error err="filesystem: mkdir /data/images: permission denied" method=POST status=500`).Ending; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestARequestIDIsNotTheEnding(t *testing.T) {
	const message = "Throttled: the balancer is being changed\n\tstatus code: 400, request id: 1-a\nThe cloud-controller-manager logs may contain more details."
	if ending := failure.Classify(message).Ending; !strings.HasSuffix(ending, "the balancer is being changed") {
		t.Errorf("the ending is %q", ending)
	}
}
