package analyzers

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"
	"time"

	"mgtriage/cluster"
	"mgtriage/cluster/failure"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/parallel"
	"mgtriage/internal/prose"
)

// maxEvidence bounds the proof of one finding.
const maxEvidence = 20

// Report is a diagnosis, with its defaults filled in, on its way to becoming a finding.
type Report struct {
	Diagnosis
	Check       *Analyzer
	Fingerprint string
	// Failure is the error that the report rests on, if there is one.
	Failure failure.Failure
}

// NewReport fills in the defaults of a diagnosis whose key is set.
func NewReport(check *Analyzer, d Diagnosis) *Report {
	d.Severity, d.Title, d.Summary = cmp.Or(d.Severity, check.Severity), cmp.Or(d.Title, check.Title), cmp.Or(d.Summary, check.Explanation)
	if d.Remedy == "" && len(d.Actions) == 0 && check.Bug == nil {
		d.Remedy = check.Remedy
	}
	d.Subjects, d.Evidence, d.DependsOn, d.Affects = list.Distinct(d.Subjects), slices.Clip(d.Evidence), slices.Clip(d.DependsOn), slices.Clip(d.Affects)
	return &Report{Diagnosis: d, Check: check, Fingerprint: fingerprint(check, d.Key)}
}

// reportsOf fills in the defaults of a pass's diagnoses and merges those with one key.
func reportsOf(pass *Pass) []*Report {
	if len(pass.diagnoses) == 0 {
		return nil
	}
	check := pass.check.Described()
	var reports []*Report
	byKey := map[string]*Report{}
	for _, diagnosis := range pass.diagnoses {
		if diagnosis.Key == "" && len(diagnosis.Subjects) > 0 {
			owner := cluster.StableOwner(pass.Graph, diagnosis.Subjects[0])
			diagnosis.Key = string(owner.Kind) + "/" + owner.Path()
		}
		r := NewReport(&check, diagnosis)
		if known := byKey[diagnosis.Key]; known != nil {
			known.merge(r.Diagnosis)
			continue
		}
		byKey[diagnosis.Key] = r
		reports = append(reports, r)
	}
	return parallel.Map(reports, func(r *Report) *Report {
		r.Subjects, r.Evidence = list.Distinct(r.Subjects), list.Distinct(r.Evidence)
		r.Evidence = r.Evidence[:min(len(r.Evidence), maxEvidence)]
		r.maskQuotations()
		r.readError(pass.Graph)
		r.suspectIfOnlyPasted(pass.Graph)
		return r
	})
}

func fingerprint(check *Analyzer, key string) string {
	sum := sha256.Sum256([]byte(check.ID + "\x00" + key))
	return hex.EncodeToString(sum[:8])
}

// merge keeps the wording of the more severe diagnosis, and prefers a present problem to one that has ended.
func (r *Report) merge(other Diagnosis) {
	if r.Recovered && !other.Recovered || r.Recovered == other.Recovered && other.Severity.Rank() > r.Severity.Rank() {
		r.Diagnosis, other = other, r.Diagnosis
	}
	r.Subjects = append(r.Subjects, other.Subjects...)
	r.DependsOn = append(r.DependsOn, other.DependsOn...)
	r.Affects = append(r.Affects, other.Affects...)
	if len(r.Evidence) < maxEvidence {
		r.Evidence = append(r.Evidence, other.Evidence...)
	}
	r.Since = graph.Earliest(r.Since, other.Since)
	r.LastSeen = graph.Latest(r.LastSeen, other.LastSeen)
}

// StandingCautions returns the cautions that hold for as long as the problem lasts, whichever step is taken.
func (r *Report) StandingCautions(g *graph.Graph) []string {
	return Guard(g, cluster.ContextOf(g), Diagnosis{Caution: r.Caution, Subjects: r.Subjects, Recovered: r.Recovered}).Cautions
}

// Finding returns the report in its final form, with a remedy that is safe on the cluster.
func (r *Report) Finding(g *graph.Graph) finding.Finding {
	f := finding.Finding{
		ID:          r.Check.ID,
		Fingerprint: r.Fingerprint,
		Severity:    r.Severity,
		Confidence:  finding.Proven,
		Title:       prose.OneLine(r.Title),
		Summary:     prose.OneLine(r.Summary),
		Remedy:      Guard(g, cluster.ContextOf(g), r.Diagnosis),
		References:  append([]finding.Reference{}, r.Check.References...),
		Subjects:    list.Map(r.Subjects, cluster.SubjectOf),
		Evidence:    make([]finding.Evidence, len(r.Evidence)),
		Confirm:     r.Confirm,
		Since:       r.Since.UTC(),
		Table:       r.Table,
	}
	r.askForProduct(g, &f.Remedy)
	if f.Recovered = r.Recovered; r.Recovered {
		f.Until = r.LastSeen.UTC()
	}
	if f.IsPresentFault() {
		f.Outage = r.Outage
	}
	if prose.IsRelative(f.Since) || prose.IsRelative(f.Until) {
		f.Since, f.Until = time.Time{}, time.Time{}
	}
	if r.Suspected {
		f.Confidence = finding.Suspected
	}
	if r.References != nil {
		f.References = r.References
	}
	if r.Check.Bug != nil {
		bug := r.Check.Bug.On(g)
		nameBug(&f, bug)
		advice := fixAdvice(g, cluster.ContextOf(g), bug, r.Recovered)
		f.Remedy.Advice, f.Remedy.Steps = prose.OneLine(f.Remedy.Advice+" "+advice), append(f.Remedy.Steps, updateStep(advice, r.Check.Bug))
	}
	// A product's pod is only the victim of a volume that fails.
	if p := r.layeredProduct(); p != nil && !strings.HasPrefix(f.ID, "storage/volume-") {
		f.Component = p.Name
	}
	if f.Confirm == "" && len(r.Subjects) > 0 && cluster.ContextOf(g).Phase != cluster.Bootstrapping {
		f.Confirm = cluster.Command(g, "describe", r.Subjects[0])
	}
	if g.Client != "" && cluster.Client(g) == "kubectl" {
		useKubectl(&f)
	}
	for i, evidence := range r.Evidence {
		f.Evidence[i] = finding.Evidence(evidence)
	}
	return f
}
