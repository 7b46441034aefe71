package cluster

import (
	"time"

	"mgtriage/graph"
	"mgtriage/internal/prose"
)

// The grace periods that several checks share.
const (
	// RebootGrace is how long a node may take to reboot. Bare metal can spend a quarter of an hour in its firmware.
	RebootGrace = 20 * time.Minute
	// JoinGrace is how long a new node may take to become ready.
	JoinGrace = 10 * time.Minute
	// ConditionGrace is how long a ClusterOperator or the ClusterVersion may report a bad condition during a normal rollout.
	ConditionGrace = 5 * time.Minute
)

// Dated is an object or a document, which knows when it was collected.
type Dated interface {
	Clock() graph.Clock
	Age(since time.Time) time.Duration
}

// Elapsed reports whether a state that began at since had lasted for the grace period when its object was collected.
// The answer is Unknown if the state has no start time, or if it looks young but the collection time is only a lower bound.
func Elapsed(object Dated, since time.Time, grace time.Duration) Answer {
	switch {
	case since.IsZero():
		return Unknown
	case object.Age(since) >= grace:
		return Yes
	case object.Clock().Inferred:
		return Unknown
	}
	return No
}

// For says how long a state has lasted, for the end of a clause: " for 3h", or "" if the input does not tell.
func For(object Dated, since time.Time) string {
	switch age := object.Age(since); {
	case age == 0:
		return ""
	case object.Clock().Inferred:
		return " for at least " + prose.Duration(age)
	default:
		return " for " + prose.Duration(age)
	}
}

// LastChange is the latest time in an object's creation and conditions. For a pod that has failed, it is about when it failed.
func LastChange(object *graph.Object) time.Time {
	last := object.Created()
	for _, condition := range object.Conditions() {
		last = graph.Latest(last, condition.Since())
	}
	return last
}
