package analyzers

import (
	"cmp"
	"slices"
	"strings"

	"mgtriage/cluster"
	"mgtriage/cluster/release"
	"mgtriage/finding"
	"mgtriage/internal/lazy"
	"mgtriage/internal/prose"
)

const (
	singleNodeRestart = "This cluster has a single node, so this step interrupts the service until its pod runs again."
	collectingRisk    = "Low. This step only collects data."
	collectingResult  = "You have the data that is needed to continue the analysis."
)

var (
	// onlyLooks matches the start of a sentence that asks the reader to find something out, and asksForChange a verb that asks for more.
	onlyLooks     = lazy.Regexp(`^(?:The .*?\. |First )?(?i:check|read|find|get|compare|look|review|inspect|identify|test|list|verify|confirm|collect)\b`)
	asksForChange = lazy.Regexp(`(?i)(?:[.,;:]|\band|\bor|\bthen) (?:add|allow|apply|approve|change|correct|create|delete|disable|edit|enable|expand|fix|free|` +
		`give|grant|increase|install|lower|make|move|open|point|raise|reboot|recreate|reduce|remove|renew|repair|replace|resolve|restart|restore|run|set|` +
		`start|stop|undo|update|use)\b`)
	// explains matches the start of a statement, as opposed to an instruction.
	explains = lazy.Regexp(`^(?:The|This|These|An?|It|There|No|Nothing)\b`)
	// interrupts matches an instruction that can interrupt something, although it was not declared as a risk.
	interrupts = lazy.Regexp(`(?i)(?:^|[.,;:] |\b(?:and|or|then) )` +
		`(?:restart|reboot|drain|delete|remove|recreate|replace|restore|reinstall|uninstall|stop|scale)\b`)
)

func (a Action) lossWarning() string {
	return "This permanently deletes " + cmp.Or(a.Loses, "data") + ", so first back up anything that you still need."
}

// step is an action that the guard has allowed, with its risk in words.
func (a Action) step(context cluster.Context) finding.Step {
	step := finding.Step{Text: prose.OneLine(a.Text), Commands: a.Commands, Risk: a.describeRisk(context)}
	changes := slices.ContainsFunc(a.Commands, func(command string) bool { return !IsReadOnly(command) })
	switch {
	case step.Risk != "":
	case !changes && onlyLooks().MatchString(step.Text) && !asksForChange().MatchString(step.Text):
		step.Risk, step.Result = "None. This step changes nothing in the cluster.", "The result narrows down the cause. Tell us what you found."
	case interrupts().MatchString(step.Text):
		step.Risk = "Moderate. Other things may depend on what you restart, replace or remove, so check that first."
	default:
		step.Explains = len(step.Commands) == 0 && explains().MatchString(step.Text)
		step.Risk = "Low. We know of no side effect beyond what the step describes."
	}
	return step
}

func (a Action) describeRisk(context cluster.Context) string {
	var risk string
	risks := a.Declared()
	switch {
	case risks.Has(RestoresEtcd):
		risk = "High. A restore returns the whole cluster to an earlier state, and the API is unavailable while it runs."
	case risks.Has(NeedsQuorum):
		risk = "High. This step changes the members of etcd. Take an etcd backup first."
	case risks.Has(RebootsNode):
		risk = "Moderate. Each affected node is out of service for a while, and the pods on it are interrupted."
	case risks.Has(RestartsPod) && context.SingleNode:
		risk = "Moderate. " + singleNodeRestart
	case risks.Has(RestartsPod):
		risk = "Moderate. The affected pods restart, which can briefly interrupt what they serve."
	case risks == ChangesPlatform || risks == ChangesPlatform|NeedsOtherNodes:
		risk = "Moderate. This step changes a part of the platform, so note its present state first."
	}
	if risks.Has(LosesData) {
		return prose.OneLine("High. " + strings.TrimPrefix(strings.TrimPrefix(risk, "High."), "Moderate.") + " " + a.lossWarning())
	}
	return risk
}

// requestToSRE is the step for a change that the customer of a managed service may not make.
func (a Action) requestToSRE(service cluster.Offering) finding.Step {
	a.Risks &^= ChangesPlatform
	return finding.Step{
		Text: "This cluster is managed by the " + string(service) + " service, so do not make this change yourself. " +
			`Tell us whether we may ask the service's SRE team to consider it: "` + prose.OneLine(a.Text) + `"`,
		Risk:   strings.TrimSpace("Nothing changes until the SRE team acts. " + a.describeRisk(cluster.Context{})),
		Result: "The SRE team decides whether to make the change.",
	}
}

// updateStep is the step that gets the fix of a bug.
func updateStep(advice string, bug *release.Bug) finding.Step {
	if bug.Operator != "" {
		return finding.Step{Text: advice, Risk: "An update restarts the operator, and can restart the pods that it manages.", Result: "The operator has the fix."}
	}
	return finding.Step{
		Text:   advice,
		Risk:   "An update of the cluster usually restarts each node in turn, and cannot be rolled back.",
		Result: "The cluster runs a release that has the fix.",
	}
}

// rewriteCommands changes the commands of a remedy and those of its steps in the same way.
func rewriteCommands(remedy *finding.Remedy, rewrite func([]string) []string) {
	remedy.Commands = rewrite(remedy.Commands)
	for i, step := range remedy.Steps {
		remedy.Steps[i].Commands = rewrite(step.Commands)
	}
}
