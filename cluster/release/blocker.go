package release

import (
	"slices"
	"strings"

	"mgtriage/cluster"
	"mgtriage/graph"
	"mgtriage/internal/lazy"
	"mgtriage/internal/prose"
)

// The reasons and messages by which the blockers that have a check of their own are recognized.
const (
	AdminAckReason  = "AdminAckRequired"
	OverridesReason = "ClusterVersionOverridesSet"

	AnnotationReason  = "MissingUpgradeableAnnotation"
	AnnotationKey     = "cloudcredential.openshift.io/upgradeable-to"
	RootSecretReason  = "MissingRootCredential"
	RootSecretMessage = "Parent credentials secret must be restored prior to upgrade: "
)

// UpgradeBlocker is one reason for Upgradeable=False, which blocks the next minor update.
type UpgradeBlocker struct {
	graph.Condition
	// Operator names the ClusterOperator that reports it. It is empty for the Cluster Version Operator's own checks.
	Operator string

	source *graph.Object
	quote  string
}

// Subject is the object that reports the blocker.
func (b UpgradeBlocker) Subject() graph.Ref {
	if b.Operator == "" {
		return b.source.Ref
	}
	return cluster.OperatorRef(b.Operator)
}

// Evidence points at the condition.
func (b UpgradeBlocker) Evidence() graph.Evidence { return b.source.QuoteCondition(b.quote, b.Type) }

// Says reports whether the reason or the message holds any of the fragments.
func (b UpgradeBlocker) Says(fragments ...string) bool {
	return prose.ContainsAny(b.Reason, fragments...) || prose.ContainsAny(b.Message, fragments...)
}

type blockersKey struct{}

// UpgradeBlockers returns each blocker once. The ClusterVersion's summary of the ClusterOperators changes
// its form between releases, so it is used only for the operators that were not collected.
func UpgradeBlockers(g *graph.Graph) []UpgradeBlocker {
	return graph.Memo(g, blockersKey{}, func() []UpgradeBlocker {
		var blockers []UpgradeBlocker
		for _, operator := range g.List(graph.ClusterOperator) {
			if condition := operator.Condition("Upgradeable"); condition.False() {
				blockers = append(blockers, UpgradeBlocker{Condition: condition, Operator: operator.Name, source: operator})
			}
		}
		for _, blocker := range blockersOf(cluster.ClusterVersion(g)) {
			repeats := func(known UpgradeBlocker) bool {
				return blocker.Operator != "" && known.Operator == blocker.Operator ||
					blocker.Operator == "" && known.Message != "" && strings.Contains(blocker.Message, strings.TrimSpace(known.Message))
			}
			if !slices.ContainsFunc(blockers, repeats) && (blocker.Operator == "" || g.Get(blocker.Subject()) == nil) {
				blockers = append(blockers, blocker)
			}
		}
		return blockers
	})
}

// FindBlocker returns the first blocker whose reason or message contains any of the fragments.
func FindBlocker(g *graph.Graph, fragments ...string) (UpgradeBlocker, bool) {
	for _, blocker := range UpgradeBlockers(g) {
		if blocker.Says(fragments...) {
			return blocker, true
		}
	}
	return UpgradeBlocker{}, false
}

var operatorBlocker = lazy.Regexp(`(?s)^Cluster operator (\S+) (?:should not|cannot) be upgraded between minor(?: or major)? versions: (.*)`)

// blockersOf splits the ClusterVersion's Upgradeable conditions into blockers.
func blockersOf(cv *graph.Object) []UpgradeBlocker {
	if cv == nil {
		return nil
	}
	conditions := slices.DeleteFunc(slices.Clone(cv.Conditions()), func(c graph.Condition) bool {
		return !strings.HasPrefix(c.Type, "Upgradeable") || !c.False()
	})
	if len(conditions) > 1 {
		// The sub-conditions say the same, each with its own reason.
		conditions = slices.DeleteFunc(conditions, func(c graph.Condition) bool { return c.Type == "Upgradeable" })
	}
	var blockers []UpgradeBlocker
	for _, condition := range conditions {
		for _, item := range itemsOf(condition) {
			blockers = append(blockers, parseBlocker(cv, item))
		}
	}
	return blockers
}

// itemsOf splits a condition whose message is a list. Some releases give the items' reasons in the heading.
func itemsOf(condition graph.Condition) []graph.Condition {
	lines := strings.Split(condition.Message, "\n* ")
	if len(lines) == 1 || !isHeading(lines[0]) {
		return []graph.Condition{condition}
	}
	_, listed, _ := strings.Cut(lines[0], "multiple reasons: ")
	reasons := strings.Split(listed, ",")
	var items []graph.Condition
	for i, line := range lines[1:] {
		condition.Reason, condition.Message = "", line
		if len(reasons) == len(lines)-1 {
			condition.Reason = reasons[i]
		}
		if !isHeading(line) {
			items = append(items, condition)
		}
	}
	return items
}

func isHeading(line string) bool {
	return strings.HasPrefix(line, "Multiple cluster operators ") || strings.Contains(line, " versions for multiple reasons")
}

func parseBlocker(cv *graph.Object, item graph.Condition) UpgradeBlocker {
	blocker := UpgradeBlocker{Condition: item, source: cv}
	blocker.quote, _, _ = strings.Cut(item.Message, "\n")
	if match := operatorBlocker().FindStringSubmatch(item.Message); match != nil {
		blocker.Operator, blocker.Message = match[1], match[2]
		if reason, message, found := strings.Cut(blocker.Message, ": "); blocker.Reason == "" && found && !strings.Contains(reason, " ") {
			blocker.Reason, blocker.Message = reason, message
		}
	}
	return blocker
}
