package storage

import (
	"cmp"
	"fmt"

	"mgtriage/analyzers"
	"mgtriage/cluster/volume"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/prose"
)

func attachmentFailed() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "storage/attachment-failed",
		Title:       "A CSI driver does not attach or detach a volume",
		Explanation: "A VolumeAttachment shows an error from the driver or has had no response. These objects also cover namespaces that were not collected.",
		Remedy:      "Check on the storage system that the disk exists and which node it is attached to, and compare that with the VolumeAttachment.",
		Severity:    finding.Warning,
		Needs:       []analyzers.Need{analyzers.Kind(graph.VolumeAttachment).IfPresent()},
		Reads:       []graph.Kind{graph.DaemonSet, graph.Deployment, graph.PV, graph.Pod, graph.StatefulSet},
		Run: func(pass *analyzers.Pass) {
			for _, attachment := range pass.List(graph.VolumeAttachment) {
				if request, open := volume.OpenRequest(attachment); open && request.Stuck {
					reportAttachment(pass, attachment, request)
				}
			}
		},
	}
}

func reportAttachment(pass *analyzers.Pass, attachment *graph.Object, request volume.Request) {
	step, driver, node, attached := request.Step, attachment.Text("spec", "attacher"), attachment.Text("spec", "nodeName"), volume.Attached(attachment)
	d := analyzers.Diagnosis{
		Key: step + "/" + driver, Since: request.Since,
		Title:     fmt.Sprintf("CSI driver %s fails to %s volumes", driver, step),
		Summary:   fmt.Sprintf("The request to %s %s on node %s has not completed.", step, cmp.Or(attached.Name, "a volume"), node),
		Subjects:  []graph.Ref{attachment.Ref},
		DependsOn: append([]graph.Ref{{Kind: graph.Node, Name: node}}, volume.DriverWorkloads(pass.Graph, driver, "csi-attacher")...),
	}
	if pv := pass.Get(attached); pv != nil {
		d.Subjects = append(d.Subjects, attached)
		if pvc := (graph.Ref{Kind: graph.PVC, Namespace: pv.Text("spec", "claimRef", "namespace"), Name: pv.Text("spec", "claimRef", "name")}); pvc.Name != "" {
			d.Summary, d.Affects = d.Summary+" The volume belongs to PVC "+pvc.Path()+".", volume.PodsUsing(pass.Graph, pvc)
		}
	}
	if request.Failed {
		d.Error = attachment.Text("status", step+"Error", "message")
		d.Summary += prose.Quoting("The driver reports", innermostError(d.Error))
		d.Evidence = []graph.Evidence{attachment.Evidence("status", step+"Error", "message").Noting("The driver's error")}
	} else {
		d.Summary, d.Remedy = d.Summary+" The driver has not responded.", checkAttacher
		d.Evidence = []graph.Evidence{attachment.Evidence("status", "attached").Noting(attachment.String())}
	}
	pass.Report(d)
}
