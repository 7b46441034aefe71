package kube

import (
	"time"

	"mgtriage/graph"
)

// ConditionChanged is when a condition of one of Rancher's controllers last changed, or the zero time.
// They stamp lastUpdateTime, and as a rule no lastTransitionTime.
func ConditionChanged(object *graph.Object, conditionType string) time.Time {
	if since := object.Condition(conditionType).Since(); !since.IsZero() {
		return since
	}
	conditions, _ := graph.Field[[]struct {
		Type    string `json:"type"`
		Updated string `json:"lastUpdateTime"`
	}](object, "status", "conditions")
	for _, condition := range conditions {
		if condition.Type == conditionType {
			updated, _ := time.Parse(time.RFC3339, condition.Updated)
			return updated.UTC()
		}
	}
	return time.Time{}
}
