package cluster

import (
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/nearest"
	"mgtriage/internal/prose"
)

// Reference is an object that a pod cannot start without, or one key of it.
type Reference struct {
	graph.Ref
	Key string
	// Volume names the volume that mounts the object. It is "" for the environment and the service account.
	Volume string
}

// String names the object or its key in a sentence.
func (r Reference) String() string {
	if r.Key != "" {
		return "the key " + r.Key + " of " + r.Kind.Name() + " " + r.Name
	}
	return r.Kind.Name() + " " + r.Name
}

// MissingReferences returns the ConfigMaps, Secrets, keys, PVCs and the service account that a pod needs and that the input proves not to exist.
func MissingReferences(g *graph.Graph, pod Pod) []Reference {
	spec, _ := graph.Decode[corev1.PodSpec](pod, "spec")
	needs := references{namespace: pod.Namespace}
	needs.add(Reference{}, "ServiceAccount", spec.ServiceAccountName, nil)
	for _, volume := range spec.Volumes {
		needs.addVolume(volume)
	}
	for _, container := range slices.Concat(spec.InitContainers, spec.Containers) {
		needs.addEnvironment(container)
	}
	var missing []Reference
	for _, need := range needs.all {
		switch object, presence := g.Lookup(need.Ref); {
		case presence == graph.Absent:
			need.Key = ""
			missing = append(missing, need)
		// An object without any key may have been emptied to protect its data.
		case object != nil && need.Key != "" && len(KeysOf(object)) > 0 && !slices.Contains(KeysOf(object), need.Key):
			missing = append(missing, need)
		}
	}
	return list.Distinct(missing)
}

// KeysOf returns the keys of a ConfigMap or Secret, in order.
func KeysOf(object *graph.Object) []string {
	data, _ := graph.Field[map[string]string](object, "data")
	binary, _ := graph.Field[map[string]string](object, "binaryData")
	return slices.Concat(slices.Sorted(maps.Keys(data)), slices.Sorted(maps.Keys(binary)))
}

// Alternatives says in a sentence, which starts with a space, what exists in place of a missing object or key. It is "" if nothing similar does.
func (r Reference) Alternatives(g *graph.Graph) string {
	const maxNamed = 6
	if object := g.Get(r.Ref); object != nil {
		if keys := KeysOf(object); r.Key != "" && len(keys) > 0 {
			return " " + r.Kind.Name() + " " + r.Name + " has the " + prose.Choose(len(keys), "key ", "keys ") +
				prose.List(list.Distinct(append(nearest.Matches(r.Key, keys), keys...)), maxNamed) + "."
		}
		return ""
	}
	if similar := nearest.Matches(r.Name, Names(g.ListIn(r.Kind, r.Namespace))); len(similar) > 0 {
		return " The " + r.Kind.Name() + " with the most similar name in namespace " + r.Namespace + " is " + similar[0] + "."
	}
	if namespaces := namespacesWith(g, r.Kind)[r.Name]; len(namespaces) > 0 {
		return " A " + r.Kind.Name() + " with this name exists in " + prose.Choose(len(namespaces), "namespace ", "namespaces ") + prose.List(namespaces, 3) + "."
	}
	return ""
}

type namespacesByNameKey struct{ kind graph.Kind }

func namespacesWith(g *graph.Graph, kind graph.Kind) map[string][]string {
	return graph.Memo(g, namespacesByNameKey{kind}, func() map[string][]string {
		index := map[string][]string{}
		for _, object := range g.List(kind) {
			index[object.Name] = append(index[object.Name], object.Namespace)
		}
		return index
	})
}

type references struct {
	namespace string
	all       []Reference
}

func (r *references) add(need Reference, kind graph.Kind, name string, optional *bool, items ...corev1.KeyToPath) {
	if name == "" || optional != nil && *optional {
		return
	}
	need.Ref = graph.Ref{Kind: kind, Namespace: r.namespace, Name: name}
	r.all = append(r.all, need)
	for _, item := range items {
		need.Key = item.Key
		r.all = append(r.all, need)
	}
}

func (r *references) addVolume(volume corev1.Volume) {
	need := Reference{Volume: volume.Name}
	switch {
	case volume.PersistentVolumeClaim != nil:
		r.add(need, graph.PVC, volume.PersistentVolumeClaim.ClaimName, nil)
	case volume.ConfigMap != nil:
		r.add(need, graph.ConfigMap, volume.ConfigMap.Name, volume.ConfigMap.Optional, volume.ConfigMap.Items...)
	case volume.Secret != nil:
		r.add(need, graph.Secret, volume.Secret.SecretName, volume.Secret.Optional, volume.Secret.Items...)
	case volume.Projected != nil:
		for _, source := range volume.Projected.Sources {
			if from := source.ConfigMap; from != nil {
				r.add(need, graph.ConfigMap, from.Name, from.Optional, from.Items...)
			}
			if from := source.Secret; from != nil {
				r.add(need, graph.Secret, from.Name, from.Optional, from.Items...)
			}
		}
	}
}

func (r *references) addEnvironment(container corev1.Container) {
	for _, source := range container.EnvFrom {
		if from := source.ConfigMapRef; from != nil {
			r.add(Reference{}, graph.ConfigMap, from.Name, from.Optional)
		}
		if from := source.SecretRef; from != nil {
			r.add(Reference{}, graph.Secret, from.Name, from.Optional)
		}
	}
	for _, variable := range container.Env {
		if variable.ValueFrom == nil {
			continue
		}
		if from := variable.ValueFrom.ConfigMapKeyRef; from != nil {
			r.add(Reference{Key: from.Key}, graph.ConfigMap, from.Name, from.Optional)
		}
		if from := variable.ValueFrom.SecretKeyRef; from != nil {
			r.add(Reference{Key: from.Key}, graph.Secret, from.Name, from.Optional)
		}
	}
}

// MayBeWritten reports whether something in the cluster may be about to create a ConfigMap or Secret that a pod needs.
func MayBeWritten(g *graph.Graph, pod *graph.Object, needed graph.Ref) bool {
	g = g.Untraced()
	if OperatorManages(g, pod) || strings.HasSuffix(needed.Name, "-ca.crt") {
		return true
	}
	writers := []graph.Kind{graph.Service, "Certificate.cert-manager.io", "ExternalSecret.external-secrets.io", "SealedSecret.bitnami.com"}
	return needed.Kind == graph.Secret && slices.ContainsFunc(writers, func(kind graph.Kind) bool {
		return slices.ContainsFunc(g.ListIn(kind, pod.Namespace), func(writer *graph.Object) bool {
			return kind != graph.Service || writer.Mentions("serving-cert-secret-name") && writer.Mentions(needed.Name)
		})
	})
}
