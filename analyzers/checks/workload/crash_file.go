package workload

import (
	"strings"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/cluster/failure"
	"mgtriage/graph"
	"mgtriage/internal/prose"
)

// explainFile says where the file that a container's error names comes from, because that is what has to be changed.
func (p podProblem) explainFile(g *graph.Graph, d *analyzers.Diagnosis) {
	err := failure.Classify(d.Error)
	if err.Path == "" || p.container.Name == "" || err.Class == nil ||
		err.Class.About != failure.AboutFile && !err.Is("parse-error", "config-not-parsed", "invalid-key-pair") {
		return
	}
	from := func(kind graph.Kind, name, text string) graph.Ref {
		source := graph.Ref{Kind: kind, Namespace: p.pod.Namespace, Name: name}
		d.Summary, d.DependsOn = d.Summary+" The path "+err.Path+text+name+".", append(d.DependsOn, source)
		return source
	}
	var source graph.Ref
	switch volume, mounted := p.container.VolumeAt(err.Path); {
	case !mounted:
		p.explainImageFile(err, d)
	case volume.ConfigMap != nil:
		source = from(graph.ConfigMap, volume.ConfigMap.Name, " comes from ConfigMap ")
	case volume.Secret != nil:
		source = from(graph.Secret, volume.Secret.SecretName, " comes from Secret ")
	case volume.HostPath != nil:
		d.Summary += " The path " + err.Path + " is in the hostPath volume " + volume.HostPath.Path + " of node " + p.node() + "."
	case volume.PersistentVolumeClaim != nil:
		pvc := from(graph.PVC, volume.PersistentVolumeClaim.ClaimName, " is on the volume of PVC ")
		if err.Is("no-space") {
			d.Actions = changeAction(pvc, 0,
				"To enlarge the volume, raise spec.resources.requests.storage of PVC "+pvc.Path()+". Its StorageClass must allow expansion.")
		} else if err.Is("permission-denied") {
			d.Summary += " The kubelet applies the pod's fsGroup to block storage, but on NFS the permissions have to be set on the server."
		}
	}
	if object := g.Get(source); object != nil && err.Is("file-not-found") && len(cluster.KeysOf(object)) > 0 {
		d.Summary += " Its keys are " + prose.List(cluster.KeysOf(object), 6) + "."
	}
}

func (p podProblem) explainImageFile(err failure.Error, d *analyzers.Diagnosis) {
	security, scc := p.container.Spec().SecurityContext, p.pod.Annotation("openshift.io/scc")
	switch {
	case err.Is("read-only") && security != nil && security.ReadOnlyRootFilesystem != nil && *security.ReadOnlyRootFilesystem:
		d.Summary += " The container sets readOnlyRootFilesystem, and no volume is mounted at that path."
	case err.Is("permission-denied") && strings.HasPrefix(scc, "restricted") && !cluster.IsPlatformNamespace(p.pod.Namespace):
		d.Summary += " The path belongs to the image, and SCC " + scc + " runs the container with an arbitrary UID and not as the image's own user."
		d.Actions = changeAction(p.owner, 0, "Use an image that supports arbitrary UIDs, in which group 0 can write to that path, or mount an emptyDir volume there.")
	}
}
