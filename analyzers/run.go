package analyzers

import (
	"cmp"
	"fmt"
	"runtime"
	"slices"
	"sync"

	"mgtriage/cluster"
	"mgtriage/cluster/host"
	"mgtriage/finding"
	"mgtriage/graph"
)

// Options adjust an analysis.
type Options struct {
	// Window, if set, moves every check's window to an incident.
	Window graph.Window
	// OnRead, if set, is told of each kind that a check reads. It is called from several goroutines.
	OnRead func(*Analyzer, graph.Kind)
}

// Result is what the checks made of one cluster.
type Result struct {
	// Cluster is complete but for its findings, which package cause makes from the reports.
	Cluster finding.Cluster
	Reports []*Report
	// Problems are the checks that failed and the fields that they could not read.
	Problems []finding.Problem
}

// Run runs checks on one cluster.
func Run(g *graph.Graph, checks []Analyzer, options Options) Result {
	var identity finding.Identity
	var identifying sync.WaitGroup
	identifying.Go(func() { identity = Identify(g) })
	result := runInWindow(g, checks, options)
	if options.Window != (graph.Window{}) {
		present := runInWindow(g, checks, Options{OnRead: options.OnRead}).Reports
		markRecovered(g, options.Window, result.Reports, present)
		result.Cluster.OutsideWindow = countOutsideWindow(result.Reports, present)
	}
	for _, r := range result.Reports {
		if r.Recovered {
			r.rewordAsRecovered()
		}
	}
	identifying.Wait()
	result.Cluster.Identity = identity
	for _, problem := range g.Problems() {
		result.Problems = append(result.Problems, finding.Problem(problem))
	}
	return result
}

func runInWindow(g *graph.Graph, checks []Analyzer, options Options) Result {
	patterns := Patterns(checks)
	passes := make([]*Pass, len(checks))
	for i := range checks {
		passes[i] = &Pass{Graph: g, Patterns: patterns, check: &checks[i], incident: options.Window}
		if options.OnRead != nil {
			passes[i].Graph = g.Traced(func(kind graph.Kind) { options.OnRead(&checks[i], kind) })
		}
	}
	runAll(passes, false, Outcome{})
	outcome := outcomeOf(passes)
	runAll(passes, true, outcome)

	result := Result{Cluster: finding.Cluster{NotChecked: []finding.NotChecked{}, Passed: []string{}, Notes: coverageNotes(g, options.Window)}}
	cluster := &result.Cluster
	for _, pass := range passes {
		pass.noteMissingLogs(outcome.Unhealthy)
		result.Reports = append(result.Reports, pass.reports...)
		cluster.NotChecked = append(cluster.NotChecked, pass.notChecked...)
		cluster.Notes = append(cluster.Notes, pass.notes...)
		if pass.failure != "" {
			result.Problems = append(result.Problems, finding.Problem{Message: pass.failure})
		}
		switch {
		case len(pass.diagnoses)+len(pass.notChecked) > 0:
		case pass.superseded:
			cluster.Superseded = append(cluster.Superseded, pass.check.ID)
		case pass.hadData:
			cluster.Passed = append(cluster.Passed, pass.check.ID)
		}
	}
	slices.Sort(cluster.Passed)
	slices.Sort(cluster.Superseded)
	slices.SortStableFunc(cluster.NotChecked, func(a, b finding.NotChecked) int { return cmp.Compare(a.ID, b.ID) })
	cluster.NotChecked = slices.Compact(cluster.NotChecked)
	return result
}

// workersPerCore keeps the cores busy while neighboring checks wait for a memo that one of them computes.
const workersPerCore = 6

func runAll(passes []*Pass, last bool, others Outcome) {
	queue := make(chan *Pass, len(passes))
	for _, pass := range passes {
		if pass.check.RunsLast == last {
			pass.Outcome = others
			queue <- pass
		}
	}
	close(queue)
	var running sync.WaitGroup
	for range workersPerCore * runtime.GOMAXPROCS(0) {
		running.Go(func() {
			for pass := range queue {
				pass.run()
				pass.reports = reportsOf(pass)
			}
		})
	}
	running.Wait()
}

func (p *Pass) run() {
	defer func() {
		if cause := recover(); cause != nil {
			p.failure = fmt.Sprintf("check %s failed: %v", p.check.ID, cause)
			p.NotChecked("the check failed on this input", "")
		}
	}()
	if p.check.Bug != nil && p.check.Bug.On(p.Untraced()).Affected == cluster.No {
		// The release alone rules the bug out. That counts as a pass only in a whole must-gather, so that a small input does not look well examined.
		p.hadData = p.Collector.Full
		return
	}
	defer p.runOnExcerpts()
	// An install log or a catalog alone does not describe a running cluster, so the data of one is not reported as missing.
	showsCluster := p.Len() > 0 || len(p.Logs()) > 0 || len(p.Gaps) > 0 || !p.Collector.Loose
	// The same holds for a sosreport, but a signature that usually starts from objects can still find its lines in the journals.
	inJournals := false
	if host.Alone(p.Graph) {
		showsCluster = false
		inJournals = slices.ContainsFunc(p.check.Needs, func(need Need) bool { return len(need.patterns) > 0 && need.met(p.Graph) })
	}
	hasData := len(p.check.Needs) == 0 && showsCluster
	var missing []Need
	for _, need := range p.check.Needs {
		switch {
		case need.met(p.Graph):
			hasData = true
		case need.optional, inJournals && need.alternatives != nil:
		case !showsCluster || !need.expected(p.Graph):
			return
		default:
			missing = append(missing, need)
		}
	}
	if len(missing) > 0 {
		p.Lacks(missing[0])
		return
	}
	p.hadData = hasData
	p.check.Run(p)
}

// noteMissingLogs keeps a check from passing when it found nothing and some of the logs that it needs were not collected.
// The checks of known bugs leave that to the general checks, which read the same logs.
func (p *Pass) noteMissingLogs(unhealthy []graph.Ref) {
	if !p.hadData || len(p.diagnoses) > 0 || p.check.Bug != nil {
		return
	}
	for _, need := range p.check.Needs {
		if reason, collect := need.partlyMissing(p.Untraced(), unhealthy); reason != "" && !need.optional {
			p.NotChecked(reason, collect)
		}
	}
}
