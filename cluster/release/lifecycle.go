package release

import (
	_ "embed"
	"slices"
	"time"

	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/embedded"
)

//go:embed lifecycle.yaml
var lifecycleYAML []byte

var lifecycle = embedded.Table[struct{ Ends map[string][]string }](lifecycleYAML)

// SupportOf returns nil unless the cluster's release was past its maintenance support when the data was collected.
func SupportOf(g *graph.Graph) *finding.Support {
	ends, context := lifecycle().Ends[Current(g).String()], cluster.ContextOf(g)
	day := g.Now().UTC().Format(time.DateOnly)
	current := slices.IndexFunc(ends, func(end string) bool { return day <= end })
	switch {
	case len(ends) == 0, current == 0, context.OKD:
		return nil
	case current < 0:
		return &finding.Support{Ended: ends[len(ends)-1]}
	case context.Offering.Managed():
		// A managed service has a life cycle of its own, which may or may not go on this long.
		return nil
	}
	return &finding.Support{Ended: ends[0], ExtendedUntil: ends[current]}
}
