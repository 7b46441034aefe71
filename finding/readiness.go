package finding

// Verdict says whether something allows an update.
type Verdict string

// The verdicts of update readiness.
const (
	Go      Verdict = "go"
	NoGo    Verdict = "no-go"
	Caution Verdict = "caution"
	Unknown Verdict = "unknown"
)

// Readiness is the go / no-go list for an update to Target.
type Readiness struct {
	Target  string  `json:"target"`
	Verdict Verdict `json:"verdict"`
	Gates   []Gate  `json:"gates"`
}

// Gate is one line of the go / no-go list.
type Gate struct {
	Name    string  `json:"name"`
	Verdict Verdict `json:"verdict"`
	Detail  string  `json:"detail"`
	// Collect is the command that collects the data which an unknown gate lacks.
	Collect    string      `json:"collect,omitempty"`
	References []Reference `json:"references,omitempty"`
	Evidence   []Evidence  `json:"evidence,omitempty"`
}
