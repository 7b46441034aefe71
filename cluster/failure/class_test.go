package failure

import (
	"reflect"
	"slices"
	"testing"

	"mgtriage/internal/embedded"
)

func TestDeferredTextsEqualAWholeDecode(t *testing.T) {
	whole := embedded.Decode[[]Texts](slices.Concat(classesYAML, productClassesYAML))
	for i, class := range Classes() {
		if got := class.Texts(); !reflect.DeepEqual(got, whole[i]) {
			t.Errorf("%s has the texts %+v, want %+v", class.Name, got, whole[i])
		}
	}
}
