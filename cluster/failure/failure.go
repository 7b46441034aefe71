package failure

import (
	"cmp"
	"net"
	"slices"
	"strings"

	"mgtriage/cluster"
	"mgtriage/graph"
)

// Failure is an error, with its target found in the cluster.
type Failure struct {
	Error
	Target Target
	// Node is where the error happened, if that is known.
	Node string

	// subject is the first of the objects that report the error.
	subject graph.Ref
	domain  string
	// routerNodes are where the default routers run, if the error is about a route.
	routerNodes []string
	// secrets hold the certificate that the error is about.
	secrets []graph.Ref
	// inPlatform is set if the error is that of an object in one of the platform's namespaces.
	inPlatform bool
	// onHost is set if the error is a node's own, and not that of a pod on it.
	onHost bool
	// bootstrapping is set if the error is from an installation that has no API server of its own yet.
	bootstrapping bool
}

type messageKey string

// Read classifies a message and resolves its target. The subjects are the objects that report the error or suffer from it.
func Read(g *graph.Graph, message string, subjects ...graph.Ref) Failure {
	// Any check may meet any target, so these reads are not the check's own.
	g = g.Untraced()
	f := Failure{Error: graph.Memo(g, messageKey(message), func() Error { return Classify(message) }), Node: commonNode(g, subjects)}
	var about Subject
	if f.Class != nil {
		about = f.Class.About
	}
	switch {
	case about == AboutNameServer && f.Server != "":
		host, port, _ := net.SplitHostPort(f.Server)
		f.Target = resolveEndpoint(g, host, port, host)
	case about == AboutProxy:
		f.Target = Target{Name: f.Server, Objects: []graph.Ref{{Kind: graph.Proxy, Name: "cluster"}}}
	case about == AboutObject:
		f.Target = resolveObject(g, f.Error, namespaceOf(subjects))
	case about == AboutFile:
		f.Target.Name = f.Path
	case about == AboutNode || about == AboutCloud || about == AboutNameServer:
	case f.Host != "":
		// A pod can leave out the namespace and the domain of a Service.
		if service, named := cluster.ServiceNamed(g, f.Host, namespaceOf(subjects)); named && !f.pull && g.Get(service) != nil && !strings.Contains(f.Host, ".svc") {
			f.Target = serviceTarget(g, service)
			break
		}
		f.Target = resolveEndpoint(g, f.Host, f.Port, f.Address)
	}
	if f.Class != nil && f.Class.Certificate {
		f.secrets = servingSecrets(g, f.Target, f.Host)
		f.Target.Objects = slices.Concat(f.Target.Objects, f.secrets)
	}
	if f.Target.Place == Ingress {
		f.routerNodes = routerNodes(g)
	}
	if f.Webhook != "" {
		f.Target.Objects = slices.Concat(configurationsOf(g, f.Webhook), f.Target.Objects)
	}
	f.inPlatform = cluster.IsPlatformNamespace(namespaceOf(subjects))
	if len(subjects) > 0 {
		f.subject = subjects[0]
	}
	f.onHost = f.subject.Kind == graph.Node
	f.domain = appsDomain(g, f.Host)
	f.bootstrapping = f.Class != nil && cluster.ContextOf(g).Phase == cluster.Bootstrapping
	return f
}

func namespaceOf(subjects []graph.Ref) string {
	if len(subjects) == 0 {
		return ""
	}
	return subjects[0].Namespace
}

// commonNode returns the node that all of the nodes and pods among the subjects stand for, or "".
func commonNode(g *graph.Graph, subjects []graph.Ref) string {
	var common string
	for _, subject := range subjects {
		node := subject
		if pod := g.Get(subject); subject.Kind == graph.Pod && pod != nil {
			node = cluster.NodeOf(pod)
		}
		switch {
		case node.Kind != graph.Node:
		case node.Name == "" || common != "" && node.Name != common:
			return ""
		default:
			common = node.Name
		}
	}
	return common
}

// Key is the same for two failures that have one cause. It is empty for an error that is the reporting object's own.
func (f Failure) Key() string {
	if f.Class == nil {
		return ""
	}
	// A policy that rejects the platform's pods was applied to its namespaces together.
	if _, worded := f.Class.Texts().At[platform]; worded && f.inPlatform {
		return f.Class.Name + " " + f.Value("name")
	}
	about := f.Target.Name
	switch f.Class.About {
	case AboutNode:
		about = f.Node
	case AboutFile:
		// The same path in two pods is two files, unless it belongs to the container runtime.
		if !f.onHost && (strings.HasPrefix(f.Path, "/var/lib/containers") || strings.HasPrefix(f.Path, "/var/tmp/") || f.Path == "" && f.Class.Priority > 0) {
			about = f.Node
		} else if !f.onHost {
			about = ""
		}
	case AboutNameServer:
		about = cmp.Or(about, "the name server")
	case AboutCloud:
		about = "cloud"
	case AboutCluster:
		about = f.Advice().Cause
	case AboutEndpoint:
		if f.Target.Place == Local {
			about = ""
		}
	case AboutObject:
		if len(f.Target.Objects) > 0 {
			about = f.Target.Objects[0].String()
		}
	}
	if about == "" || f.Class.About == "" {
		return ""
	}
	return f.Class.Name + " " + about
}

// Lasts reports whether the error stays however long one waits for the rest of the cluster to come up.
func (f Failure) Lasts() bool {
	switch {
	case f.Class == nil:
		return false
	case f.Class.About == AboutEndpoint || f.Class.About == AboutNameServer:
		// Before an installation creates its load balancers and DNS records, they are unreachable from inside and outside.
		return f.Target.Place == Outside && f.Port != "6443" && f.Port != "22" && (!f.Class.Unreachable || f.Host != f.Address)
	}
	return f.Class.About == AboutCloud || f.Class.About == AboutProxy || f.Is("no-space", "wrong-architecture", "denied-by-webhook", "denied-by-policy")
}
