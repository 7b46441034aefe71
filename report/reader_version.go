package report

import (
	"fmt"
	"slices"

	"mgtriage/finding"
	"mgtriage/internal/list"
	"mgtriage/internal/markup"
	"mgtriage/views/dossier"
)

// readerVersion holds what each reader's version of the report says about one cluster.
type readerVersion struct {
	chapter
	dossier dossier.Dossier
	// causes are described in full, and others are the remaining faults that the engineer has not set aside.
	causes, others []finding.Tree
	// alone is set if the report is about no other cluster.
	alone bool
}

func newReaderVersion(c chapter) readerVersion {
	v := readerVersion{chapter: c}
	trees := list.Filter(treesOf(c.entries), func(tree finding.Tree) bool { return !isSetAside(c.Case, tree.Finding) })
	v.causes = list.Filter(trees, func(tree finding.Tree) bool { return isConfirmed(c.Case, tree.Finding) })
	switch top := c.top(); {
	case len(v.causes) > 0 || c.Case.Cause != "":
	case c.Case.Selected() != nil:
		v.causes = trees
	case top >= 0:
		v.causes = []finding.Tree{c.entries[top].Tree}
	}
	v.others = list.Filter(trees, func(tree finding.Tree) bool {
		return tree.Worst() != finding.Info && !slices.ContainsFunc(v.causes, func(cause finding.Tree) bool { return cause.Fingerprint == tree.Fingerprint })
	})
	return v
}

// renderFor writes the fullest layout of a reader's version that fits.
func renderFor(result finding.Result, options Options) ([]byte, error) {
	if options.For == Customer {
		// A damaged upload is not a fault of the cluster. The message asks for the data again instead.
		for i, cluster := range result.Clusters {
			result.Clusters[i].Findings = list.Filter(cluster.Findings, func(f finding.Finding) bool { return f.ID != "gather/incomplete" })
		}
	}
	var versions []readerVersion
	for i, c := range newTriage(result, options).chapters {
		// The newest data of a cluster comes first, and only that is reported.
		if c.ID == "" || !slices.ContainsFunc(versions, func(v readerVersion) bool { return v.ID == c.ID }) {
			v := newReaderVersion(c)
			if v.alone = len(result.Clusters) == 1; i < len(options.Dossiers) {
				v.dossier = options.Dossiers[i]
			}
			versions = append(versions, v)
		}
	}
	layout := map[Reader]func(readerVersion, limits) []markup.Block{
		Customer: readerVersion.forCustomer, Engineering: readerVersion.forEngineering, Handover: readerVersion.forHandover,
	}[options.For]
	write := func(l limits, format Format) []byte {
		blocks := slices.Concat(list.Map(versions, func(v readerVersion) []markup.Block { return layout(v, l) })...)
		if options.For != Customer {
			blocks = append(blocks, l.problemList(result.Problems)...)
		}
		return format.write(blocks)
	}
	steps := append([]limits{normalLimits()}, tighterLimits()[:4]...)
	if options.Verbose && options.For != Customer {
		steps = append(verboseLimits()[:1], steps...)
	}
	var text []byte
	for i, l := range steps {
		text = write(l, options.Format)
		message := text
		if options.Format == HTML {
			// The style sheet does not make a message longer.
			message = write(l, Markdown)
		}
		// The steps and the cautions are never cut, so the customer's version gives up on its length before it becomes too short to be useful.
		isLong := options.For == Customer && len(message) >= customerBytes*len(versions) && i < len(steps)-1
		if !isLong && (options.MaxBytes <= 0 || len(text) <= options.MaxBytes) {
			return text, nil
		}
	}
	return nil, fmt.Errorf("%d bytes are too few: the shortest version for %s takes about %d", options.MaxBytes, options.For, len(text))
}

// onset is the finding of the tree that began first. A symptom can be older than the evidence of its cause, such as the log of a restarted container.
func onset(tree finding.Tree) finding.Finding {
	earliest := tree.Finding
	for _, f := range tree.Flatten() {
		if f.Severity != finding.Info && !f.Since.IsZero() && f.Recovered == tree.Recovered && (earliest.Since.IsZero() || f.Since.Before(earliest.Since)) {
			earliest = f
		}
	}
	return earliest
}

// standingCautions lists the cautions of the causes, and those of other critical faults, which hold whatever the engineer thinks of them.
func (v readerVersion) standingCautions() (cautions []string) {
	for _, tree := range v.causes {
		cautions = append(cautions, tree.Remedy.Cautions...)
	}
	critical := list.Filter(finding.Trees(v.Findings), func(tree finding.Tree) bool {
		return tree.Severity == finding.Critical && len(tree.Remedy.Cautions) > 0 && v.Case.Mark(tree.Fingerprint).Verdict != finding.RuledOut
	})
	critical, _ = first(critical, maxNamed)
	for _, tree := range critical {
		cautions = append(cautions, tree.Remedy.Cautions...)
	}
	if quorum := slices.IndexFunc(v.Findings, func(f finding.Finding) bool { return f.Component == "etcd" && len(f.Remedy.Cautions) > 0 }); quorum >= 0 {
		cautions = append(cautions, v.Findings[quorum].Remedy.Cautions...)
	}
	return list.Distinct(cautions)
}
