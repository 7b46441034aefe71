package graph

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

type namespacedName struct {
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
}

func (n namespacedName) as(kind Kind) Ref {
	return Ref{Kind: kind, Namespace: n.Namespace, Name: n.Name}
}

func (s *edgeSet) addKubernetes() {
	switch from := s.from; from.Kind {
	case Pod:
		s.add(RunsOn, Ref{Kind: Node, Name: from.Text("spec", "nodeName")})
		s.addVolumes()
		s.addEnvironment("initContainers")
		s.addEnvironment("containers")
	case Service:
		if selector, _ := Field[map[string]string](from, "spec", "selector"); len(selector) > 0 {
			s.addAll(Selects, s.graph.Select(Pod, from.Namespace, &metav1.LabelSelector{MatchLabels: selector}))
		}
	case PDB:
		s.addAll(Selects, s.graph.Select(Pod, from.Namespace, s.selector("spec", "selector")))
	case PVC:
		s.add(BoundTo, Ref{Kind: PV, Name: from.Text("spec", "volumeName")})
	case APIService:
		service, _ := Field[namespacedName](from, "spec", "service")
		s.add(SendsTo, service.as(Service))
	case MutatingWebhook, ValidatingWebhook:
		webhooks, _ := Field[[]struct {
			ClientConfig struct {
				Service namespacedName `json:"service"`
			} `json:"clientConfig"`
		}](from, "webhooks")
		for _, webhook := range webhooks {
			s.add(SendsTo, webhook.ClientConfig.Service.as(Service))
		}
	case Event:
		s.add(About, InvolvedObject(from))
	}
}

// InvolvedObject returns the object that an Event is about.
func InvolvedObject(event *Object) Ref {
	key := "involvedObject"
	if event.Kind == EventV1 {
		key = "regarding"
	}
	fields := event.texts(key, "apiVersion", "kind", "namespace", "name")
	ref := Ref{Kind: KindOf(fields[0], fields[1]), Namespace: fields[2], Name: fields[3]}
	if ref.Kind == Node || ref.Kind == Namespace {
		ref.Namespace = ""
	}
	return ref
}

func (s *edgeSet) addVolumes() {
	volumes, _ := Field[[]corev1.Volume](s.from, "spec", "volumes")
	for _, volume := range volumes {
		switch {
		case volume.PersistentVolumeClaim != nil:
			s.addNeighbor(Uses, PVC, volume.PersistentVolumeClaim.ClaimName)
		case volume.ConfigMap != nil:
			s.addUse(ConfigMap, volume.ConfigMap.Name, volume.ConfigMap.Optional)
		case volume.Secret != nil:
			s.addUse(Secret, volume.Secret.SecretName, volume.Secret.Optional)
		case volume.Projected != nil:
			for _, source := range volume.Projected.Sources {
				if source.ConfigMap != nil {
					s.addUse(ConfigMap, source.ConfigMap.Name, source.ConfigMap.Optional)
				}
				if source.Secret != nil {
					s.addUse(Secret, source.Secret.Name, source.Secret.Optional)
				}
			}
		}
	}
}

type optionalName struct {
	Name     string `json:"name"`
	Optional *bool  `json:"optional"`
}

type environmentSource struct {
	ConfigMap    optionalName `json:"configMapRef"`
	Secret       optionalName `json:"secretRef"`
	ConfigMapKey optionalName `json:"configMapKeyRef"`
	SecretKey    optionalName `json:"secretKeyRef"`
}

func (s *edgeSet) addEnvironment(list string) {
	// Containers are most of a pod's text, and few of them name a ConfigMap or a Secret.
	if !s.from.Mentions("KeyRef", "envFrom") {
		return
	}
	containers, _ := Field[[]struct {
		Env []struct {
			ValueFrom environmentSource `json:"valueFrom"`
		} `json:"env"`
		EnvFrom []environmentSource `json:"envFrom"`
	}](s.from, "spec", list)
	for _, container := range containers {
		sources := slices.Clone(container.EnvFrom)
		for _, variable := range container.Env {
			sources = append(sources, variable.ValueFrom)
		}
		for _, source := range sources {
			s.addUse(ConfigMap, source.ConfigMap.Name, source.ConfigMap.Optional)
			s.addUse(ConfigMap, source.ConfigMapKey.Name, source.ConfigMapKey.Optional)
			s.addUse(Secret, source.Secret.Name, source.Secret.Optional)
			s.addUse(Secret, source.SecretKey.Name, source.SecretKey.Optional)
		}
	}
}

func (s *edgeSet) addUse(kind Kind, name string, optional *bool) {
	if optional != nil && *optional {
		s.addNeighbor(MayUse, kind, name)
	} else {
		s.addNeighbor(Uses, kind, name)
	}
}
