package graph

import (
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Object is one Kubernetes object. Only its identity is decoded; see Field for the rest.
type Object struct {
	Ref
	Record
	// APIVersion is filled in even where the text leaves it out.
	APIVersion      string
	ResourceVersion uint64
}

// Labels returns metadata.labels.
func (o *Object) Labels() map[string]string {
	labels, _ := Field[map[string]string](o, "metadata", "labels")
	return labels
}

// Label returns one label without decoding the others.
func (o *Object) Label(key string) string { return o.Text("metadata", "labels", key) }

// Annotation returns one annotation without decoding the others.
func (o *Object) Annotation(key string) string { return o.Text("metadata", "annotations", key) }

// Created returns metadata.creationTimestamp.
func (o *Object) Created() time.Time { return o.Time("metadata", "creationTimestamp") }

// Deleted returns metadata.deletionTimestamp, which is zero unless the object is being deleted.
func (o *Object) Deleted() time.Time { return o.Time("metadata", "deletionTimestamp") }

// Time returns an RFC 3339 field in UTC, or the zero time.
func (r *Record) Time(path ...string) time.Time {
	var parsed time.Time
	if text := r.Text(path...); text != "" {
		parsed, _ = time.Parse(time.RFC3339Nano, text)
	}
	return parsed.UTC()
}

// Condition is one entry of status.conditions.
type Condition struct {
	Type               string      `json:"type"`
	Status             string      `json:"status"`
	Reason             string      `json:"reason"`
	Message            string      `json:"message"`
	LastTransitionTime metav1.Time `json:"lastTransitionTime"`
	LastHeartbeatTime  metav1.Time `json:"lastHeartbeatTime"`
}

// True reports whether the status is "True". An absent condition is neither true nor false.
func (c Condition) True() bool { return c.Status == "True" }

// False reports whether the status is "False".
func (c Condition) False() bool { return c.Status == "False" }

// Since is when the condition last changed, or the zero time.
func (c Condition) Since() time.Time { return c.LastTransitionTime.UTC() }

// String is the condition in short: "Degraded=True (SomeReason)".
func (c Condition) String() string {
	if c.Reason == "" {
		return c.Type + "=" + c.Status
	}
	return c.Type + "=" + c.Status + " (" + c.Reason + ")"
}

// Conditions returns status.conditions.
func (o *Object) Conditions() []Condition {
	return Derived(o, func() []Condition {
		conditions, ok := o.cutConditions()
		if !ok {
			conditions, _ = Decode[[]Condition](o, "status", "conditions")
		}
		return conditions
	})
}

// cutConditions is several times as fast as decoding them, which matters because the conditions of every pod are read.
func (o *Object) cutConditions() (conditions []Condition, ok bool) {
	rows, ok := o.cutRows([]string{"status", "conditions"}, "type", "status", "reason", "message", "lastTransitionTime", "lastHeartbeatTime")
	conditions = slices.Grow(conditions, len(rows))
	for _, row := range rows {
		c := Condition{Type: row[0], Status: row[1], Reason: row[2], Message: row[3]}
		ok = ok && c.LastTransitionTime.UnmarshalQueryParameter(row[4]) == nil && c.LastHeartbeatTime.UnmarshalQueryParameter(row[5]) == nil
		conditions = append(conditions, c)
	}
	return conditions, ok
}

// Condition returns the condition of that type, or the zero Condition.
func (o *Object) Condition(conditionType string) Condition {
	for _, condition := range o.Conditions() {
		if condition.Type == conditionType {
			return condition
		}
	}
	return Condition{}
}

// ConditionEvidence points at a condition's message, or at its status if it has none.
func (o *Object) ConditionEvidence(conditionType string) Evidence {
	return o.QuoteCondition("", conditionType)
}

// QuoteCondition is ConditionEvidence narrowed to the line of the message that holds fragment.
func (o *Object) QuoteCondition(fragment, conditionType string) Evidence {
	condition, field := o.Condition(conditionType), "message"
	if condition.Message == "" {
		field = "status"
	}
	return o.Quote(fragment, "status", "conditions", "type="+conditionType, field).Noting(o.String() + ": " + condition.String())
}
