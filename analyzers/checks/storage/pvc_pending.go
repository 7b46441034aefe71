package storage

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/cluster/volume"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
	"mgtriage/internal/shell"
)

func pvcPending() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "storage/pvc-pending",
		Title:       "A PersistentVolumeClaim is stuck in Pending",
		Explanation: "The PVC still has no volume after a grace period. A PVC that is only waiting for its first pod is normal and is not reported.",
		Remedy:      "Check the PVC's events. If volumes are created manually, create one with the PVC's StorageClass, size, access mode and volume mode.",
		Severity:    finding.Warning,
		Needs:       needs(graph.PVC),
		Role:        analyzers.Symptom,
		Reads:       []graph.Kind{graph.Event, graph.PV, graph.Pod, graph.StorageClass},
		Run: analyzers.ForEach(pendingFor(volume.Unexplained), func(pass *analyzers.Pass, p pvcGroup) analyzers.Diagnosis {
			d := analyzers.Diagnosis{
				Title:    "No volume is bound to " + p.String(),
				Summary:  "No PersistentVolume has been found or created for the PVC.",
				Commands: []string{cluster.Client(pass.Graph) + " get pv,storageclass"},
			}
			if p.explainBinding(pass.Graph, &d) {
				return p.diagnosis(pass.Graph, d)
			}
			if named := p.Text("spec", "volumeName"); named != "" {
				d.Summary = "The PVC requests PersistentVolume " + named + " by name, but is not bound to it."
				d.Remedy = "Check that the volume exists, that its claimRef does not name another PVC, and that its StorageClass, size and modes match the PVC."
			} else if !pass.Collected(graph.StorageClass) && p.Event.Object == nil && len(volume.PodsUsing(pass.Graph, p.Ref)) == 0 {
				d.Suspected = true
				d.Summary += " Its StorageClass is not in the input, so it might only be waiting for its first pod."
			}
			return p.diagnosis(pass.Graph, d)
		}),
	}
}

func pvcPendingNoClass() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "storage/pvc-pending-no-class",
		Title:       "A PVC has no StorageClass, and no volume matches it",
		Explanation: "No volume is provisioned for a PVC without a StorageClass. It can bind only to an existing volume that also has no StorageClass.",
		Remedy:      "Create a matching volume, or create the PVC again with a storageClassName. The PVC holds no data yet.",
		Severity:    finding.Warning,
		Needs:       needs(graph.PVC),
		Reads:       []graph.Kind{graph.Deployment, graph.Event, graph.PV, graph.Pod, graph.StorageClass},
		Run:         analyzers.ForEach(pendingFor(volume.NoClass), describeNoClass),
	}
}

func describeNoClass(pass *analyzers.Pass, p pvcGroup) analyzers.Diagnosis {
	d := analyzers.Diagnosis{
		Title:   "There is no StorageClass or volume for " + p.String(),
		Summary: "The PVC names no StorageClass, so no volume is provisioned for it, and no existing PersistentVolume matches it.",
	}
	switch classes := pass.List(graph.StorageClass); {
	case p.Has("spec", "storageClassName"):
		d.Summary += " Its empty storageClassName turns off the default StorageClass."
	case len(classes) > 0 && len(defaultClasses(pass.Graph)) == 0:
		d.Summary += " The cluster has no default StorageClass."
		d.Remedy = "Make one of the StorageClasses (" + classNames(classes) + ") the default. Before Kubernetes 1.26, you must then create the PVC again."
		d.Commands = []string{cluster.Client(pass.Graph) + shell.Command(" annotate --overwrite storageclass %s %s", classes[0].Name, defaultAnnotation+"=true")}
	case len(classes) == 0 && pass.Collected(graph.StorageClass):
		d.Summary += " The cluster has no StorageClass at all."
		d.Remedy = "Install a storage driver and make its StorageClass the default, or create a matching volume."
	}
	p.mentionNearestVolume(pass.Graph, &d)
	return p.diagnosis(pass.Graph, d)
}

func pvcClassMissing() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "storage/pvc-class-missing",
		Title:       "A PVC names a StorageClass that does not exist",
		Explanation: "No volume is provisioned for a StorageClass that does not exist, and the StorageClass of a PVC cannot be changed.",
		Remedy:      "Create the StorageClass, or create the PVC again with a StorageClass that exists. The PVC holds no data yet.",
		Severity:    finding.Warning,
		Needs:       needs(graph.PVC),
		Reads:       []graph.Kind{graph.Event, graph.PV, graph.Pod, graph.StorageClass},
		Run: analyzers.ForEach(pendingFor(volume.MissingClass), func(pass *analyzers.Pass, p pvcGroup) analyzers.Diagnosis {
			d := analyzers.Diagnosis{
				Title:    fmt.Sprintf("StorageClass %s does not exist, but is requested by %s", p.Class, p),
				Summary:  "No volume can be provisioned, and no existing PersistentVolume matches the PVC.",
				Evidence: []graph.Evidence{p.Evidence("spec", "storageClassName").Noting(p.Ref.String())},
			}
			if classes := pass.List(graph.StorageClass); len(classes) > 0 {
				d.Summary += " The cluster has " + prose.Choose(len(classes), "StorageClass ", "StorageClasses ") + classNames(classes) + "."
			}
			p.mentionNearestVolume(pass.Graph, &d)
			return p.diagnosis(pass.Graph, d)
		}),
	}
}

func pvcProvisionerNotResponding() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "storage/pvc-provisioner-not-responding",
		Title:       "The provisioner does not create a volume",
		Explanation: "A PVC normally waits only briefly for its provisioner. If it stays Pending, the provisioner is not running or is failing.",
		Remedy:      "Check that the driver is installed and that its controller pod is running. Then read the log of its csi-provisioner container.",
		Severity:    finding.Warning,
		Needs:       needs(graph.PVC),
		Reads:       []graph.Kind{graph.DaemonSet, graph.Deployment, graph.Event, graph.PV, graph.Pod, graph.StatefulSet, graph.StorageClass},
		Run:         analyzers.ForEach(pendingFor(volume.NotProvisioned), describeProvisioner),
	}
}

func describeProvisioner(pass *analyzers.Pass, p pvcGroup) analyzers.Diagnosis {
	provisioner := cmp.Or(p.Provisioner, "The provisioner")
	d := analyzers.Diagnosis{
		Title:     fmt.Sprintf("%s has not responded to %s", provisioner, p),
		Summary:   "The PVC was passed to the provisioner, but the provisioner has reported neither a volume nor an error.",
		Commands:  []string{cluster.Client(pass.Graph) + " get csidrivers"},
		DependsOn: volume.DriverWorkloads(pass.Graph, p.Provisioner, "csi-provisioner"),
	}
	switch {
	case p.ProvisioningFailed():
		d.Title, d.Error, d.Commands = fmt.Sprintf("%s fails to create a volume for %s", provisioner, p), p.Error, nil
		d.Summary = "The provisioner is running, but each attempt fails." + prose.Quoting("The error is", innermostError(d.Error))
		d.Remedy = "Check the credentials, quota and capacity of the storage system, and the parameters of the StorageClass. The provisioner retries automatically."
		if analyzers.ReadError(pass.Graph, d.Error).Class == nil {
			d = p.diagnosis(pass.Graph, d)
			p.addClassParameters(pass.Graph, &d)
			return d
		}
	case p.Event.Reason == "Provisioning":
		d.Title = fmt.Sprintf("%s has not finished creating a volume for %s", provisioner, p)
		d.Summary, d.Commands = "The provisioner has begun its work, but has reported neither a volume nor an error.", nil
		d.Remedy = "Read the logs of the driver's controller pod, and check that it can reach the storage system."
	case p.DriverIsMissing(pass.Graph):
		d.Title = fmt.Sprintf("CSI driver %s is not installed, so %s gets no volume", provisioner, p)
		d.Summary = "StorageClass " + p.Class + " names this provisioner, but the cluster has no CSIDriver with that name, and nothing has responded to the PVC."
		d.Remedy = "Install the driver, or create the PVC again with a StorageClass whose driver is installed. The PVC holds no data yet."
	}
	return p.diagnosis(pass.Graph, d)
}

// addClassParameters adds the StorageClass and its parameters, which are all that a provisioner is told about the storage system.
func (p pvcGroup) addClassParameters(g *graph.Graph, d *analyzers.Diagnosis) {
	ref := graph.Ref{Kind: graph.StorageClass, Name: p.Class}
	d.Title += " with " + ref.String()
	d.Commands = []string{cluster.Command(g, "describe", ref)}
	if class := g.Get(ref); class != nil && class.Has("parameters") {
		parameters, _ := graph.Field[map[string]string](class, "parameters")
		// Those with a prefix are for the sidecar, and name its Secrets.
		names := list.Filter(slices.Sorted(maps.Keys(parameters)), func(name string) bool { return !strings.HasPrefix(name, "csi.storage.k8s.io/") })
		for _, name := range names {
			d.Evidence = append(d.Evidence, class.Evidence("parameters", name).Noting(ref.String()))
		}
		if len(names) > 0 {
			d.Summary += " The StorageClass sets " + prose.List(names, 6) + ", which must agree with the storage system."
		}
	}
}
