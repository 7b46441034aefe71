package fleet

import (
	"strings"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
)

func gitSyncFailed() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:    "fleet/git-sync-failed",
		Title: "Fleet cannot create Bundles from a Git repository",
		Explanation: "When Fleet cannot clone a repository or finds nothing to deploy in it, the GitRepo shows GitUpdating. " +
			"If it has never worked, it also shows 0/0 clusters, even when its targets are correct.",
		Remedy:   "Check the repository's URL and branch and the credentials in spec.clientSecretName. Make sure that Fleet can reach and trust the Git server.",
		Severity: finding.Critical,
		Needs:    needsAny(graph.GitRepo),
		Run:      analyzers.ForEach(failingRepos, describeSyncFailure),
	}
}

func failingRepos(pass *analyzers.Pass) []*graph.Object {
	return list.Filter(pass.List(graph.GitRepo), func(repo *graph.Object) bool {
		_, failing := syncFailure(repo)
		return failing
	})
}

func describeSyncFailure(_ *analyzers.Pass, repo *graph.Object) analyzers.Diagnosis {
	condition, _ := syncFailure(repo)
	d := analyzers.Diagnosis{
		Title: "Fleet cannot sync " + repo.String(), Summary: "Fleet cannot clone the repository or build its Bundles.",
		Subjects: []graph.Ref{repo.Ref}, Evidence: []graph.Evidence{repo.ConditionEvidence(condition.Type)}, Since: cluster.ConditionChanged(repo, condition.Type),
	}
	switch {
	case strings.Contains(condition.Message, "no resource found at the following paths"):
		d.Title, d.Summary = repo.String()+" has nothing to deploy at its paths", "Fleet cloned the repository but found no manifest or chart in spec.paths."
		d.Remedy = "Correct spec.paths, or choose a branch or revision that contains those paths."
	case condition.Type == "Accepted":
		d.Title, d.Summary = "Fleet has not accepted "+repo.String(), "Fleet cannot process the GitRepo."+prose.Quoting("It reports", condition.Message)
		d.Remedy = "Edit the GitRepo to correct the error that Fleet reports."
	}
	if desiredClusters(repo) > 0 {
		d.Severity, d.Summary = finding.Warning, d.Summary+" The existing deployments stay in place, but new commits are not rolled out."
	} else {
		d.Summary += " Nothing has been deployed."
	}
	return d
}

// syncFailure returns the condition that shows that a GitRepo's Bundles could not be built.
func syncFailure(repo *graph.Object) (graph.Condition, bool) {
	if stalled := repo.Condition("Stalled"); stalled.True() {
		return stalled, true
	}
	for _, conditionType := range []string{"GitPolling", "Accepted"} {
		if condition := repo.Condition(conditionType); condition.False() {
			return condition, true
		}
	}
	ready := repo.Condition("Ready")
	return ready, ready.False() && repo.Text("status", "gitJobStatus") == "Failed"
}
