package olm

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"

	"mgtriage/analyzers/checks/olm/crd"
	"mgtriage/graph"
)

// maxManifestSize limits the decompressed size of a bundle's file. It is more than ten times the size of the largest object in etcd.
const maxManifestSize = 32 << 20

// crdUpdate is a step of an InstallPlan that replaces a CRD.
type crdUpdate struct {
	crd.Update
	ref graph.Ref
	// existing is the CRD on the cluster, or nil.
	existing *graph.Object
	// source is the object that contains the new CRD: the InstallPlan, or the bundle's ConfigMap.
	source graph.Ref
	// evidence points at the new CRD, and missing says why there is none.
	evidence graph.Evidence
	missing  error
}

type planStep struct {
	Resolving string `json:"resolving"`
	Resource  struct {
		Kind     string `json:"kind"`
		Name     string `json:"name"`
		Manifest string `json:"manifest"`
	} `json:"resource"`
}

func stepsOf(plan *graph.Object) []planStep {
	if plan == nil {
		return nil
	}
	steps, _ := graph.Field[[]planStep](plan, "status", "plan")
	return steps
}

func (s planStep) installsCRD() bool { return s.Resource.Kind == graph.CRD.Name() }

type crdUpdateKey struct{ plan, crd graph.Ref }

// crdUpdateOf finds both sides of a plan's change to the named CRD.
func crdUpdateOf(g *graph.Graph, plan graph.Ref, name string) crdUpdate {
	ref := graph.Ref{Kind: graph.CRD, Name: name}
	return graph.Memo(g, crdUpdateKey{plan, ref}, func() crdUpdate {
		update := crdUpdate{ref: ref, existing: g.Get(ref), source: plan}
		if update.existing != nil {
			update.Old, _ = graph.Decode[*crd.Definition](update.existing)
		}
		update.missing = update.findNew(g)
		return update
	})
}

func (u *crdUpdate) findNew(g *graph.Graph) error {
	plan := g.Get(u.source)
	if plan == nil {
		return errors.New("the InstallPlan was not collected")
	}
	steps := stepsOf(plan)
	at := slices.IndexFunc(steps, func(step planStep) bool { return step.installsCRD() && step.Resource.Name == u.ref.Name })
	if at < 0 {
		return errors.New("the InstallPlan has no step for it")
	}
	manifest := []byte(steps[at].Resource.Manifest)
	var reference struct{ Kind, Namespace, Name string }
	if json.Unmarshal(manifest, &reference) == nil && reference.Kind == graph.ConfigMap.Name() {
		u.source = graph.Ref{Kind: graph.ConfigMap, Namespace: reference.Namespace, Name: reference.Name}
		return u.findInBundle(g.Get(u.source))
	}
	if !u.adopt(manifest, plan, "status", "plan", strconv.Itoa(at), "resource", "name") {
		return errors.New("the InstallPlan's step has no readable CRD")
	}
	return nil
}

// findInBundle looks through the files of an unpacked bundle, because their names do not show their content.
func (u *crdUpdate) findInBundle(configMap *graph.Object) error {
	if configMap == nil {
		return fmt.Errorf("the operator bundle in %s was not collected", u.source)
	}
	section, unpack := "data", func(text string) ([]byte, error) { return []byte(text), nil }
	if configMap.Annotation("olm.contentEncoding") == "gzip+base64" {
		section, unpack = "binaryData", inflateManifest
	}
	files, _ := graph.Field[map[string]string](configMap, section)
	failure := fmt.Errorf("the operator bundle in %s has no readable CRD of that name", u.source)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		manifest, err := unpack(files[name])
		if err != nil {
			failure = fmt.Errorf("file %s of the operator bundle in %s is corrupt (%w)", name, u.source, err)
		} else if u.adopt(manifest, configMap, section, name) {
			u.evidence.Excerpt = name
			return nil
		}
	}
	return failure
}

// inflateManifest undoes the base64 of binaryData, then OLM's own base64 and gzip.
func inflateManifest(text string) ([]byte, error) {
	encoded, err := base64.StdEncoding.DecodeString(text)
	if err != nil {
		return nil, err
	}
	inflated, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, bytes.NewReader(encoded)))
	if err != nil {
		return nil, err
	}
	manifest, err := io.ReadAll(io.LimitReader(inflated, maxManifestSize+1))
	if len(manifest) > maxManifestSize {
		return nil, errors.New("it is larger than any object can be")
	}
	return manifest, err
}

// adopt uses a manifest as the new CRD if it defines a CRD with the right name.
func (u *crdUpdate) adopt(manifest []byte, source *graph.Object, path ...string) bool {
	if !bytes.Contains(manifest, []byte(u.ref.Name)) {
		return false
	}
	definition := crd.Decode(manifest)
	if definition == nil || definition.Name != u.ref.Name {
		return false
	}
	u.New, u.evidence = definition, source.Evidence(path...).Noting("The CRD that the InstallPlan would install")
	return true
}
