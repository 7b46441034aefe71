package table

import (
	"cmp"
	"strings"
	"time"

	"mgtriage/graph"
	"mgtriage/views/kinds"
)

type printerColumn struct {
	Name     string `json:"name"`
	Type     string `json:"type"`
	Priority int    `json:"priority"`
	Path     string `json:"jsonPath"`
	// BetaPath is how apiextensions.k8s.io/v1beta1 spells it.
	BetaPath string `json:"JSONPath"`
}

type definedVersion struct {
	Name    string          `json:"name"`
	Served  bool            `json:"served"`
	Storage bool            `json:"storage"`
	Columns []printerColumn `json:"additionalPrinterColumns"`
}

// crdColumns returns the printer columns of a kind's CRD. If the CRD has none, it returns only AGE, as the API server does.
func crdColumns(g *graph.Graph, kind graph.Kind) []Column {
	var columns []Column
	for _, declared := range printerColumns(g, kind) {
		path, err := ParsePath(cmp.Or(declared.Path, declared.BetaPath))
		if err != nil {
			continue
		}
		column := Column{Name: strings.ToUpper(oneLine(declared.Name)), Cell: path.First}
		if declared.Type == "date" {
			column = timeSince(column.Name, "", func(o *graph.Object) time.Time {
				when, _ := time.Parse(time.RFC3339, path.First(o).Text)
				return when
			})
		}
		column.Wide = declared.Priority > 0
		columns = append(columns, column)
	}
	if columns == nil {
		return []Column{age()}
	}
	return columns
}

// printerColumns returns the columns of the version in which the objects were collected, or else of the storage version.
func printerColumns(g *graph.Graph, kind graph.Kind) []printerColumn {
	crd := kinds.Definition(g, kind)
	if crd == nil {
		return fallbackColumns(kind)
	}
	if !crd.Mentions("additionalPrinterColumns") {
		return nil
	}
	columns, _ := graph.Field[[]printerColumn](crd, "spec", "additionalPrinterColumns")
	versions, _ := graph.Field[[]definedVersion](crd, "spec", "versions")
	for _, version := range versions {
		objects := g.List(kind)
		if version.Columns != nil && len(objects) > 0 && strings.HasSuffix(objects[0].APIVersion, "/"+version.Name) {
			return version.Columns
		}
		if version.Columns != nil && version.Storage {
			columns = version.Columns
		}
	}
	return columns
}

// fallbackColumns shows the state of Rancher's kinds when the input does not have their CRDs.
func fallbackColumns(kind graph.Kind) []printerColumn {
	status := printerColumn{Name: "Status", Path: `.status.conditions[?(@.type=="Ready")].message`}
	switch kind {
	case graph.Plan:
		return []printerColumn{
			{Name: "Image", Path: ".spec.upgrade.image"}, {Name: "Channel", Path: ".spec.channel"}, {Name: "Version", Path: ".spec.version"},
		}
	case graph.GitRepo:
		return []printerColumn{
			{Name: "Repo", Path: ".spec.repo"}, {Name: "Commit", Path: ".status.commit"},
			{Name: "BundleDeployments-Ready", Path: ".status.display.readyBundleDeployments"}, status,
		}
	case graph.Bundle:
		return []printerColumn{{Name: "BundleDeployments-Ready", Path: ".status.display.readyClusters"}, status}
	case graph.BundleDeployment:
		return []printerColumn{{Name: "Deployed", Path: ".status.display.deployed"}, {Name: "Monitored", Path: ".status.display.monitored"}, status}
	}
	return nil
}
