package index

import (
	"strings"

	"mgtriage/graph"
)

// recognise returns the document that a record without an object's identity is, or nil.
func recognise(span graph.Span) *graph.Document {
	document := &graph.Document{Record: graph.Record{Span: span}}
	has := func(key string) bool { return document.Mentions(key) && document.Has(key) }
	switch {
	case has("schema") && strings.HasPrefix(document.Text("schema"), "olm."):
		document.Role, document.Name = graph.CatalogEntry, document.Text("schema")
	case has("baseDomain") && has("platform"):
		document.Role = graph.InstallConfig
	case has("to") && has("from"):
		document.Role = graph.UpdateRisk
	default:
		return nil
	}
	return document
}
