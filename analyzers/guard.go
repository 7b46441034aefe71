package analyzers

import (
	"cmp"
	"slices"
	"strings"

	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
)

// guard builds a remedy that is safe in one context. It is the only code that knows these rules, so no check has to.
type guard struct {
	cluster.Context
	graph    *graph.Graph
	subjects []graph.Ref

	advice []string
	remedy finding.Remedy
	// askedSRE is set once the remedy has said that the cluster is managed.
	askedSRE bool
}

// Guard returns the remedy of a diagnosis, with every step withheld or reworded as the context requires.
func Guard(g *graph.Graph, context cluster.Context, d Diagnosis) finding.Remedy {
	if d.Recovered {
		return recoveredRemedy(context, d)
	}
	guard := guard{Context: context, graph: g, subjects: d.Subjects}
	guard.caution(d.Caution)
	for _, action := range slices.Concat([]Action{{Text: d.Remedy, Commands: d.Commands}}, d.Actions) {
		guard.add(action)
	}
	if slices.ContainsFunc(d.Subjects, guard.isDownMember) {
		guard.cautionAboutQuorum()
	}
	if context.Phase == cluster.Bootstrapping && slices.ContainsFunc(guard.remedy.Commands, callsAPIServer) {
		const useSSH = "The cluster has no API server of its own yet, so work on the hosts over SSH instead of with oc."
		rewriteCommands(&guard.remedy, func(commands []string) []string { return slices.DeleteFunc(commands, callsAPIServer) })
		guard.say(useSSH)
		guard.remedy.Steps[0].Text += " " + useSSH
	}
	guard.remedy.Advice = strings.Join(guard.advice, " ")
	return guard.remedy
}

func recoveredRemedy(context cluster.Context, d Diagnosis) finding.Remedy {
	remedy := finding.Remedy{Advice: "No change to the cluster is needed now, because the problem has ended."}
	if !d.Since.IsZero() {
		remedy.Advice += " To find out why it happened, review what changed shortly before " + prose.Time(d.Since) + "."
	}
	for _, command := range d.Commands {
		if IsReadOnly(command) && (context.Phase != cluster.Bootstrapping || !callsAPIServer(command)) {
			remedy.Commands = append(remedy.Commands, prose.OneLine(command))
		}
	}
	return remedy
}

func (g *guard) add(action Action) {
	for _, command := range action.Commands {
		action.Risks |= RisksOf(command)
	}
	risks := action.Declared()
	if risks == 0 {
		g.offer(action)
		return
	}
	target := g.targetOf(action)
	switch {
	case risks.Has(RestoresEtcd) && g.Quorum != cluster.No, risks.Has(NeedsQuorum) && g.Quorum == cluster.No:
		return
	case risks.Has(NeedsOtherNodes) && (g.SingleNode || g.SingleControlPlane && target.controlPlane == cluster.Yes):
		g.add(Action{Text: action.Otherwise, Risks: risks & ChangesPlatform})
		return
	case risks.Has(ChangesPlatform) && g.Offering.Managed():
		g.askSRE(action)
		return
	case risks.Has(RebootsNode) && !risks.Has(RestoresEtcd) && !g.allowReboot(&action, target):
		return
	}
	g.offer(action)
	if risks.Has(LosesData) {
		g.say(action.lossWarning())
	}
	if risks.Has(RestartsPod) && g.SingleNode {
		g.say(singleNodeRestart)
	}
}

func (g *guard) offer(action Action) {
	g.say(action.Text)
	action.Commands = list.Map(action.Commands, prose.OneLine)
	g.remedy.Commands = append(g.remedy.Commands, action.Commands...)
	if action.Text != "" || len(action.Commands) > 0 {
		g.remedy.Steps = append(g.remedy.Steps, action.step(g.Context))
	}
}

func (g *guard) askSRE(action Action) {
	if !g.askedSRE {
		g.askedSRE = true
		g.say("This cluster is managed by the " + string(g.Offering) + " service, so do not make the next change yourself. " +
			"Open a support case, attach this finding, and ask the service's SRE team to consider it.")
	}
	g.say(`Request for the SRE team: "` + prose.OneLine(action.Text) + `"`)
	g.remedy.Commands = append(g.remedy.Commands, list.Map(list.Filter(action.Commands, inspects), prose.OneLine)...)
	g.remedy.Steps = append(g.remedy.Steps, action.requestToSRE(g.Offering))
}

// allowReboot reports whether a step that takes a node out of service may be offered, and adds the cautions that go with it.
func (g *guard) allowReboot(action *Action, target target) bool {
	switch {
	case g.SingleNode:
		action.Commands = slices.DeleteFunc(slices.Clone(action.Commands), func(command string) bool { return strings.Contains(command, " drain ") })
		g.caution("This cluster has a single node, which cannot be drained. " +
			"The API and all applications are down while the node is out of service, so plan a maintenance window.")
	case target.controlPlane == cluster.No:
	case g.SingleControlPlane:
		g.caution("This cluster has a single control-plane node. The API is down while that node is out of service, so plan a maintenance window.")
	case g.isDown(target.node):
		// The node already provides no etcd member, so working on it cannot cost the quorum.
		g.cautionAboutQuorum()
	case len(g.ControlPlaneDown) > 0:
		g.offer(Action{Text: "The next step would take " + cmp.Or(target.node, "a node that may belong to the control plane") +
			" out of service, which is not safe now. Recover " + prose.List(g.ControlPlaneDown, 3) + " first, and then collect new data from the cluster."})
		g.cautionAboutQuorum()
		return false
	case !g.Hosted:
		g.caution("Take only one control-plane node out of service at a time, and only while the other control-plane nodes and their etcd members are healthy.")
	}
	return true
}

func (g *guard) isDown(node string) bool { return slices.Contains(g.ControlPlaneDown, node) }

// isDownMember reports whether an object is a control-plane node that is down, or the etcd pod of one.
func (g *guard) isDownMember(ref graph.Ref) bool {
	return slices.ContainsFunc(g.ControlPlaneDown, func(node string) bool {
		return ref == graph.Ref{Kind: graph.Node, Name: node} || ref == cluster.EtcdPod(node)
	})
}

func (g *guard) cautionAboutQuorum() {
	if !g.SingleControlPlane {
		g.caution(QuorumCaution(g.ControlPlaneDown))
	}
}

// QuorumCaution is the caution for a cluster in which the named control-plane nodes, or their etcd members, are down.
func QuorumCaution(down []string) string {
	return "Do not reboot or drain another control-plane node until " + prose.List(down, 3) + prose.Choose(len(down), " has", " have") +
		" recovered, because etcd needs the remaining members to keep or regain its quorum."
}

func (g *guard) say(text string) {
	if text = prose.OneLine(text); text != "" {
		g.advice = append(g.advice, text)
	}
}

func (g *guard) caution(text string) {
	if text = prose.OneLine(text); text != "" && !slices.Contains(g.remedy.Cautions, text) {
		g.remedy.Cautions = append(g.remedy.Cautions, text)
	}
}

// target is what a step takes out of service.
type target struct {
	// node is empty for a pool, and where the node is not known.
	node         string
	controlPlane cluster.Answer
}

func (g *guard) targetOf(action Action) target {
	for _, ref := range slices.Concat([]graph.Ref{action.On}, g.subjects) {
		object := g.graph.Get(ref)
		switch {
		case ref.Name == "":
		case ref.Kind == graph.Node:
			return g.nodeTarget(ref.Name)
		case ref.Kind == graph.Pod && object != nil && cluster.NodeOf(object).Name != "":
			return g.nodeTarget(cluster.NodeOf(object).Name)
		case ref.Kind == graph.MachineConfigPool:
			return target{controlPlane: cluster.AnswerOf(ref.Name == "master")}
		case ref.Kind == graph.Machine && object != nil:
			return target{cmp.Or(object.Text("status", "nodeRef", "name"), ref.Name), cluster.MachineIsControlPlane(object)}
		}
	}
	return target{}
}

func (g *guard) nodeTarget(name string) target {
	if g.isDown(name) {
		return target{name, cluster.Yes}
	}
	if node := g.graph.Get(graph.Ref{Kind: graph.Node, Name: name}); node != nil {
		return target{name, cluster.AnswerOf(cluster.AsNode(node).IsControlPlane())}
	}
	return target{node: name}
}
