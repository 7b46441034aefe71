package cluster

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"mgtriage/graph"
	"mgtriage/internal/lazy"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
)

// ProbeFault is the way in which a probe fails.
type ProbeFault int

// The faults of probes.
const (
	// ProbeUnexplained is also the fault of an application that reports itself as unhealthy.
	ProbeUnexplained ProbeFault = iota
	ProbePortUndefined
	ProbeWrongPort
	ProbeLoopbackOnly
	ProbeTooEarly
	ProbeRefused
	ProbeWrongScheme
	// ProbeWrongProtocol is an HTTP probe of a gRPC port, or the reverse.
	ProbeWrongProtocol
	ProbePathNotFound
	ProbeNeedsLogin
	ProbeTimesOut
)

// Probe is one of a container's probes, compared with the container and with the kubelet's report of its failure.
type Probe struct {
	corev1.Probe
	// Kind is "liveness", "readiness" or "startup".
	Kind  string
	Fault ProbeFault
	// Port is a number, unless it is a name that the container does not define.
	Port string
	// Served lists the ports that the container declares, is told to listen on, or has logged that it listens on.
	Served []string
	// Named lists the names of the container's ports.
	Named []string
}

// Allowance is how long a container may take to pass the probe for the first time.
func (p Probe) Allowance() time.Duration {
	return time.Duration(p.InitialDelaySeconds+cmp.Or(p.FailureThreshold, 3)*cmp.Or(p.PeriodSeconds, 10)) * time.Second
}

// EvaluateProbe reads an event such as "Liveness probe failed: ...". It returns false if the input does not show that probe.
func EvaluateProbe(g *graph.Graph, c Container, message string) (Probe, bool) {
	spec := c.Spec()
	kind, _, _ := strings.Cut(strings.ToLower(message), " probe ")
	specified := map[string]*corev1.Probe{"liveness": spec.LivenessProbe, "readiness": spec.ReadinessProbe, "startup": spec.StartupProbe}[kind]
	if specified == nil {
		return Probe{}, false
	}
	p := Probe{Probe: *specified, Kind: kind}
	defined := p.resolvePort(spec)
	says := func(fragments ...string) bool { return prose.ContainsAny(message, fragments...) }
	switch {
	case !defined:
		p.Fault = ProbePortUndefined
	case p.HTTPGet != nil && says(`malformed HTTP response "\x00\x00`), p.GRPC != nil && says("failed to connect service") && p.isProbedWithHTTP(spec):
		// The two bytes start the first frame of HTTP/2.
		p.Fault = ProbeWrongProtocol
	case p.GRPC != nil && says("failed to connect service"):
		// The gRPC client retries a refused connection until its time is up.
		p.explainRefusal(g, c, spec)
		if p.Fault == ProbeRefused {
			p.Fault = ProbeTimesOut
		}
	case says("Client.Timeout exceeded", "context deadline exceeded", "i/o timeout", "command timed out"):
		p.Fault = ProbeTimesOut
	case p.Port == "":
	case says("connection refused"):
		p.explainRefusal(g, c, spec)
	case p.HTTPGet == nil:
	case says("server gave HTTP response to HTTPS client", `malformed HTTP response "\x15\x03`):
		p.Fault = ProbeWrongScheme
	case says("statuscode: 404"):
		p.Fault = ProbePathNotFound
	case says("statuscode: 401", "statuscode: 403"):
		p.Fault = ProbeNeedsLogin
	}
	return p, true
}

// isProbedWithHTTP reports whether another probe of the container sends plain HTTP requests to the same port.
func (p *Probe) isProbedWithHTTP(spec corev1.Container) bool {
	return slices.ContainsFunc([]*corev1.Probe{spec.LivenessProbe, spec.ReadinessProbe, spec.StartupProbe}, func(other *corev1.Probe) bool {
		return other != nil && other.HTTPGet != nil && other.HTTPGet.Port.String() == p.Port
	})
}

// resolvePort returns false if the probe uses a name that the container does not define.
func (p *Probe) resolvePort(spec corev1.Container) bool {
	var port intstr.IntOrString
	switch {
	case p.HTTPGet != nil:
		port = p.HTTPGet.Port
	case p.TCPSocket != nil:
		port = p.TCPSocket.Port
	case p.GRPC != nil:
		port = intstr.FromInt32(p.GRPC.Port)
	default:
		return true
	}
	p.Port = port.String()
	for _, declared := range spec.Ports {
		number := strconv.Itoa(int(declared.ContainerPort))
		if p.Served = append(p.Served, number); declared.Name != "" {
			p.Named = append(p.Named, declared.Name)
		}
		if declared.Name == p.Port {
			p.Port = number
		}
	}
	_, err := strconv.Atoi(p.Port)
	return err == nil
}

var (
	portOption = lazy.Regexp(`(?i)(?:\s-p|\s--?(?:http[.-]|server[.-]|listen-)?port|` +
		`\s(?:HTTP_|SERVER_)?PORT|(?:listen|bind)[\w.-]*)[ =](?:[\w.\[\]]*:)?(\d{2,5})\b`)
	listening = lazy.Regexp(`(?i)(?:listening|serving|started|running) (?:\w+ ){0,3}?(?:on|at) (?:port(?:\(s\))?:? |(?:https?://)?([\w.\[\]:]*):)(\d{2,5})\b`)
)

func (p *Probe) explainRefusal(g *graph.Graph, c Container, spec corev1.Container) {
	settings := slices.Concat(spec.Command, spec.Args, list.Map(spec.Env, func(v corev1.EnvVar) string { return v.Name + "=" + v.Value }))
	text := " " + strings.Join(settings, " ")
	for _, option := range portOption().FindAllStringSubmatch(text, -1) {
		p.Served = append(p.Served, option[1])
	}
	hosts := map[string][]string{}
	for _, line := range c.LogTails(g) {
		if match := listening().FindStringSubmatch(line.Text); match != nil {
			p.Served, hosts[match[2]] = append(p.Served, match[2]), append(hosts[match[2]], match[1])
		}
	}
	p.Served = list.Distinct(p.Served)
	exit, _ := c.LastExit()
	// The kubelet probes at intervals, and then gives the container its default grace period to stop.
	const slack = 45 * time.Second
	neverPassed := !exit.StartedAt.IsZero() && exit.FinishedAt.Sub(exit.StartedAt.Time) <= p.Allowance()+slack
	switch bound := list.Distinct(hosts[p.Port]); {
	case len(bound) == 1 && (bound[0] == "127.0.0.1" || bound[0] == "localhost") && (p.HTTPGet == nil || p.HTTPGet.Host == ""):
		p.Fault = ProbeLoopbackOnly
	case len(p.Served) > 0 && !slices.Contains(p.Served, p.Port) && !strings.Contains(text, p.Port):
		p.Fault = ProbeWrongPort
	case p.Kind != "readiness" && neverPassed && slices.Contains(p.Served, p.Port) && len(bound) == 0:
		p.Fault = ProbeTooEarly
	default:
		p.Fault = ProbeRefused
	}
}
