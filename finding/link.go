package finding

// Link is the reason why one finding is given as the cause of another.
type Link string

// The reasons for a link.
const (
	// SameObject links a specific fault and a general symptom of one object.
	SameObject Link = "same-object"
	// DependsOn links a symptom to a fault of an object that the symptom's object needs.
	DependsOn Link = "depends-on"
	// ByComponent links a symptom to a broken platform component that it needs.
	ByComponent Link = "component"
	// CommonFactor links a symptom to something that it shares with other symptoms.
	CommonFactor Link = "common-factor"
	// ByRule is a link that a row of the rule table makes.
	ByRule Link = "rule"
	// ByEngineer is a link that a mark in the case makes.
	ByEngineer Link = "engineer"
)

// Explanation says in one sentence why a finding is linked to its cause. It is empty for an unknown reason.
func (l Link) Explanation() string {
	switch l {
	case SameObject:
		return "Both findings are about the same object."
	case DependsOn:
		return "The affected object depends on the object that has the fault."
	case ByComponent:
		return "The affected component cannot work without the component that has the fault."
	case CommonFactor:
		return "Several findings have this factor in common."
	case ByRule:
		return "That fault is a known cause of this kind of problem."
	case ByEngineer:
		return "An engineer marked this finding as a symptom of that one."
	}
	return ""
}
