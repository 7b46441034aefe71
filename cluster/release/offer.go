package release

import (
	"net/url"
	"slices"
	"strconv"
	"strings"

	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
)

// offer is a release as the ClusterVersion lists it among its updates.
type offer struct {
	Version string `json:"version"`
	Image   string `json:"image"`
}

func availableUpdates(cv *graph.Object) []offer {
	offers, _ := graph.Field[[]offer](cv, "status", "availableUpdates")
	return offers
}

// Recommended returns the releases that the cluster recommends as updates, newest first.
func Recommended(g *graph.Graph) []string {
	cv := cluster.ClusterVersion(g)
	if cv == nil {
		return nil
	}
	versions := list.Map(availableUpdates(cv), func(update offer) string { return update.Version })
	slices.SortFunc(versions, func(a, b string) int { return Compare(b, a) })
	return versions
}

// Risk is a known problem of an update.
type Risk struct {
	Name    string `json:"name"`
	Message string `json:"message"`
	URL     string `json:"url"`
}

// Conditional is an update with declared risks, and the cluster's own judgment of them.
type Conditional struct {
	Version string
	// Recommended is True, False, or Unknown where the risks could not be evaluated.
	Recommended graph.Condition
	// Risks are all that are declared, whether or not they apply.
	Risks []Risk

	cv    *graph.Object
	index int
}

// Conditionals returns the cluster's conditional updates, newest first.
func Conditionals(g *graph.Graph) []Conditional {
	cv := cluster.ClusterVersion(g)
	if cv == nil {
		return nil
	}
	listed, _ := graph.Field[[]struct {
		Release    offer             `json:"release"`
		Risks      []Risk            `json:"risks"`
		Conditions []graph.Condition `json:"conditions"`
	}](cv, "status", "conditionalUpdates")
	var updates []Conditional
	for i, entry := range listed {
		update := Conditional{Version: entry.Release.Version, Risks: entry.Risks, cv: cv, index: i}
		for _, condition := range entry.Conditions {
			if condition.Type == "Recommended" {
				update.Recommended = condition
			}
		}
		updates = append(updates, update)
	}
	slices.SortStableFunc(updates, func(a, b Conditional) int { return Compare(b.Version, a.Version) })
	return updates
}

// NotRecommended reports whether the cluster has judged the update, and does not recommend it.
func (c Conditional) NotRecommended() bool {
	return !c.Recommended.True() && c.Recommended.Status != ""
}

// Exposures returns the risks on which the cluster's judgment is based: those that its message quotes, or else all of them.
func (c Conditional) Exposures() []Risk {
	quoted := slices.DeleteFunc(slices.Clone(c.Risks), func(risk Risk) bool {
		return risk.Name != c.Recommended.Reason && !slices.Contains(strings.Fields(c.Recommended.Message), risk.URL)
	})
	if len(quoted) == 0 {
		return c.Risks
	}
	return quoted
}

// Evidence points at the cluster's judgment.
func (c Conditional) Evidence() graph.Evidence {
	field := "message"
	if c.Recommended.Message == "" {
		field = "status"
	}
	return c.cv.Evidence("status", "conditionalUpdates", strconv.Itoa(c.index), "conditions", "type=Recommended", field).
		Noting("Update to " + c.Version + ": " + c.Recommended.String())
}

// RiskNames lists the names of risks.
func RiskNames(risks []Risk) []string {
	return list.Map(risks, func(risk Risk) string { return risk.Name })
}

// RiskReferences links to those of the risks that have a web page.
func RiskReferences(risks ...Risk) []finding.Reference {
	var references []finding.Reference
	for _, risk := range risks {
		if isWebPage(risk.URL) {
			references = append(references, finding.Reference{Title: risk.Name, URL: risk.URL})
		}
	}
	return references
}

// isWebPage prevents an address in the input from becoming any other kind of link.
func isWebPage(address string) bool {
	parsed, err := url.Parse(address)
	return err == nil && parsed.Scheme == "https" && parsed.Host != "" && !strings.ContainsAny(address, " <>|[]")
}
