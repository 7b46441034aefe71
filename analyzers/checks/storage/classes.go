package storage

import (
	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
)

const defaultAnnotation = "storageclass.kubernetes.io/is-default-class"

func defaultClasses(g *graph.Graph) []*graph.Object {
	return list.Filter(g.List(graph.StorageClass), func(class *graph.Object) bool { return class.Annotation(defaultAnnotation) == "true" })
}

func multipleDefaultClasses() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "storage/multiple-default-classes",
		Title:       "More than one StorageClass is the default",
		Explanation: "A PVC that names no StorageClass gets the newest default, which might not be the intended storage. Older releases reject such a PVC.",
		Remedy:      "Keep one default StorageClass, and set the annotation to false on the others.",
		Severity:    finding.Warning,
		Needs:       needs(graph.StorageClass),
		Run: func(pass *analyzers.Pass) {
			defaults := defaultClasses(pass.Graph)
			if len(defaults) < 2 {
				return
			}
			for _, class := range defaults {
				pass.Report(analyzers.Diagnosis{
					Key:      "default",
					Title:    "More than one StorageClass is the default: " + classNames(defaults),
					Commands: []string{cluster.Client(pass.Graph) + " annotate --overwrite storageclass NAME " + defaultAnnotation + "=false"},
					Confirm:  cluster.Client(pass.Graph) + " get storageclass",
					Subjects: []graph.Ref{class.Ref},
					Evidence: []graph.Evidence{class.Evidence("metadata", "annotations", defaultAnnotation).Noting(class.String())},
				})
			}
		},
	}
}

func classNames(classes []*graph.Object) string { return prose.List(cluster.Names(classes), 5) }
