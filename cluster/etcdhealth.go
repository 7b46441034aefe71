package cluster

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"mgtriage/graph"
	"mgtriage/internal/lazy"
	"mgtriage/internal/list"
)

// EtcdConfig is the kind of the etcd operator's own resource.
const EtcdConfig graph.Kind = "Etcd.operator.openshift.io"

// EtcdHealth is what etcdctl and the etcd operator report about the members.
// Context.Quorum and Context.ControlPlaneDown add what the pods and the Nodes show.
type EtcdHealth struct {
	// Members counts the voting members, and Available those that are not down. Both are 0 if neither source tells.
	Members, Available int
	Down               []EtcdMember
	// Evidence shows that a member is down, or that etcd tolerates no failure. Since is when the operator first said so.
	Evidence []graph.Evidence
	Since    time.Time

	byEtcdctl, byOperator Answer
}

type etcdHealthKey struct{}

// EtcdHealthOf reads the health of the members, once for each graph.
func EtcdHealthOf(g *graph.Graph) EtcdHealth {
	return graph.Memo(g, etcdHealthKey{}, func() (health EtcdHealth) {
		health.addEtcdctl(g, EtcdInfoOf(g))
		health.addCondition(g.Get(OperatorRef("etcd")), "Degraded")
		health.addCondition(Config(g, EtcdConfig), "EtcdMembersDegraded")
		return health
	})
}

func (h *EtcdHealth) addEtcdctl(g *graph.Graph, info *EtcdInfo) {
	// The health check is a linearizable read, so it fails on every member once quorum is lost.
	readable := slices.ContainsFunc(info.HealthChecks, EtcdHealthCheck.Passed)
	quorate := readable || slices.ContainsFunc(info.Statuses, func(s EtcdStatus) bool { return s.Leader != 0 })
	voters := votersOf(g, info)
	if len(voters) == 0 || len(info.HealthChecks)+len(info.Statuses) == 0 {
		return
	}
	for _, member := range voters {
		check := info.HealthCheckOf(member)
		switch _, answered := info.StatusOf(member); {
		case check >= 0 && info.HealthChecks[check].Passed(), answered && !quorate:
		case check >= 0:
			evidence := info.HealthFile.Evidence(strconv.Itoa(check), "error").Noting("The health check of member " + member.String() + " failed")
			h.Down, h.Evidence = append(h.Down, member), append(h.Evidence, evidence)
		case !answered && len(info.Statuses) > 0:
			evidence := info.MemberFile.Evidence("members", "name="+member.Name, "ID").Noting("Member " + member.Name + " did not answer the status request")
			h.Down, h.Evidence = append(h.Down, member), append(h.Evidence, evidence)
		}
	}
	h.Members, h.Available = len(voters), len(voters)-len(h.Down)
	// If a member works although most seem to be down, the answers contradict each other and decide nothing.
	if !quorate || h.Available > h.Members/2 {
		h.byEtcdctl = AnswerOf(quorate)
	}
}

// overTLS is false for the Unix sockets that some releases also list as endpoints, and that never answer.
func (c EtcdHealthCheck) overTLS() bool { return strings.HasPrefix(c.Endpoint, "https://") }

// votersOf prefers the member list, because the endpoints can include former members.
func votersOf(g *graph.Graph, info *EtcdInfo) []EtcdMember {
	if len(info.Members) > 0 {
		return list.Filter(info.Members, EtcdMember.Votes)
	}
	return list.Map(list.Filter(info.HealthChecks, EtcdHealthCheck.overTLS), func(c EtcdHealthCheck) EtcdMember { return etcdMemberAt(g, c.Endpoint, 0) })
}

var membersAvailable = lazy.Regexp(`(\d+) of (\d+) members are available(.*)`)

// addCondition reads a message such as "2 of 3 members are available, cp-1 is unhealthy".
func (h *EtcdHealth) addCondition(object *graph.Object, conditionType string) {
	if object == nil {
		return
	}
	condition, fragment := object.Condition(conditionType), "which is not fault tolerant"
	if !condition.True() {
		return
	}
	if match := membersAvailable().FindStringSubmatch(condition.Message); match != nil && match[1] != match[2] {
		fragment = " members are available"
		available, _ := strconv.Atoi(match[1])
		members, _ := strconv.Atoi(match[2])
		h.byOperator = AnswerOf(available > members/2)
		if h.Available == h.Members {
			h.Available, h.Members = available, members
		}
		for entry := range strings.SplitSeq(match[3], ", ") {
			name, down := strings.CutSuffix(entry, " is unhealthy")
			if down && !slices.ContainsFunc(h.Down, func(m EtcdMember) bool { return m.Name == name }) {
				h.Down = append(h.Down, EtcdMember{Name: name})
			}
		}
	}
	if strings.Contains(condition.Message, fragment) {
		h.Since, h.Evidence = graph.Earliest(h.Since, condition.Since()), append(h.Evidence, object.QuoteCondition(fragment, conditionType))
	}
}

func controlPlaneDown(g *graph.Graph) []string {
	var down []string
	for _, node := range Nodes(g) {
		if node.Down() && node.IsControlPlane() {
			down = append(down, node.Name)
		}
	}
	for _, member := range EtcdHealthOf(g).Down {
		if member.Name != "" {
			member.Name = g.NodeOfHost(member.Name).Name
		}
		down = append(down, member.String())
	}
	for _, etcd := range etcdContainers(g) {
		if !etcd.Ready {
			down = append(down, g.NodeOfHost(etcdMemberOf(etcd.Pod)).Name)
		}
	}
	for _, name := range []string{"etcd", "kube-apiserver", "kube-controller-manager", "kube-scheduler"} {
		operator := g.Get(OperatorRef(name))
		if operator == nil {
			continue
		}
		for _, match := range nodeNotReady().FindAllStringSubmatch(operator.Condition("Degraded").Message, -1) {
			// A Node that was collected is newer evidence of its readiness than an operator's message.
			if g.Get(graph.Ref{Kind: graph.Node, Name: match[1]}) == nil {
				down = append(down, match[1])
			}
		}
	}
	slices.Sort(down)
	return slices.Compact(down)
}

// quorumOf asks the most direct source that has an answer. The Nodes never prove that quorum is lost,
// because etcd keeps running on a node whose kubelet has stopped reporting.
func quorumOf(g *graph.Graph, c Context) Answer {
	health, containers := EtcdHealthOf(g), etcdContainers(g)
	nodes := list.Filter(Nodes(g), Node.IsControlPlane)
	members := max(len(containers), len(nodes), 1)
	if !c.SingleControlPlane && !g.Complete(graph.Node, "") {
		members = max(members, 3)
	}
	members = cmp.Or(health.Members, members)
	isUp := func(name string) bool { return !slices.Contains(c.ControlPlaneDown, name) }
	ready := list.Filter(containers, func(etcd Container) bool { return etcd.Ready && etcd.Pod.Ready() == Yes })
	crashed := list.Filter(containers, func(etcd Container) bool {
		exit, _ := etcd.LastExit()
		return !etcd.Ready && exit.ExitCode != 0
	})
	switch {
	case health.byEtcdctl != Unknown:
		return health.byEtcdctl
	case slices.ContainsFunc(EtcdInfoOf(g).HealthChecks, EtcdHealthCheck.Passed):
		return Unknown
	case len(ready) > members/2:
		return Yes
	case len(crashed) > 0 && members-len(crashed) <= members/2:
		return No
	case health.byOperator != Unknown:
		return health.byOperator
	case len(list.Filter(nodes, func(node Node) bool { return node.Ready() == Yes && isUp(node.Name) })) > members/2:
		return Yes
	}
	return Unknown
}
