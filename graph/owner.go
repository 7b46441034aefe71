package graph

import "mgtriage/internal/yamlcut"

// Owner is one entry of metadata.ownerReferences.
type Owner struct {
	APIVersion string `json:"apiVersion"`
	Kind       string `json:"kind"`
	Name       string `json:"name"`
	UID        string `json:"uid"`
	Controller bool   `json:"controller"`
}

// Owners returns metadata.ownerReferences.
func (o *Object) Owners() []Owner {
	return Derived(o, func() []Owner {
		owners, ok := o.cutOwners()
		if !ok {
			owners, _ = Decode[[]Owner](o, "metadata", "ownerReferences")
		}
		return owners
	})
}

// cutOwners is several times as fast as decoding them, which matters because the owner of every failing pod is read.
func (o *Object) cutOwners() (owners []Owner, ok bool) {
	ok = o.cutItems([]string{"metadata", "ownerReferences"}, func(item yamlcut.Piece) bool {
		texts, known := cutTexts(item, []string{"apiVersion", "kind", "name", "uid"})
		controller, _ := item.Find("controller")
		manages := controller.Text != nil && controller.IsTrue()
		owners = append(owners, Owner{texts[0], texts[1], texts[2], texts[3], manages})
		return known && (manages || controller.Text == nil)
	})
	return owners, ok
}
