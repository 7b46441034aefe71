package failure

import (
	_ "embed"
	"slices"

	"mgtriage/internal/embedded"
	"mgtriage/internal/glob"
)

//go:embed product_wordings.yaml
var wordingsYAML []byte

// wording is what some classes of errors mean in a layered product. product_wordings.yaml describes the fields.
type wording struct {
	Of, Classes []string
	Places      []Place
	Advice      `yaml:",inline"`
}

var wordings = embedded.Table[[]wording](wordingsYAML)

func (f Failure) productWording() (Advice, bool) {
	selectsSubject := func(pattern string) bool {
		return glob.One(pattern, string(f.subject.Kind)) || glob.One(pattern, f.subject.Namespace+"/"+f.subject.Name)
	}
	for _, w := range wordings() {
		// An image is pulled by the node, and not by the product.
		if !f.pull && f.Is(w.Classes...) && (w.Places == nil || slices.Contains(w.Places, f.Target.Place)) && slices.ContainsFunc(w.Of, selectsSubject) {
			return w.Advice, true
		}
	}
	return Advice{}, false
}
