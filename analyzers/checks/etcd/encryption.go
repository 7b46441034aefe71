package etcd

import (
	"strings"
	"time"

	"mgtriage/analyzers"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/prose"
	"mgtriage/internal/shell"
)

const (
	// An encryption configuration is deleted within days of being superseded.
	staleEncryptionAge   = 28 * 24 * time.Hour
	maxEncryptionConfigs = 50
)

func encryptionConfigsPilingUp() analyzers.Analyzer {
	const apiServerNamespace = "openshift-kube-apiserver"
	return analyzers.Analyzer{
		ID:    "etcd/encryption-configs-piling-up",
		Title: "Old encryption configurations are not being deleted",
		Explanation: "When etcd encryption is enabled, each revision of the API server has its own encryption-config Secret. " +
			"A finalizer can prevent the Secrets of old revisions from being deleted.",
		Remedy:   "Compare the numbers in the names of the Secrets with the revisions that the nodes run, and ask Red Hat Support before you delete any.",
		Severity: finding.Info,
		Needs:    []analyzers.Need{analyzers.Kind(graph.Secret).IfPresent()},
		Run: func(pass *analyzers.Pass) {
			var stale []*graph.Object
			for _, secret := range pass.ListIn(graph.Secret, apiServerNamespace) {
				if strings.HasPrefix(secret.Name, "encryption-config-") && secret.Mentions("deletion-protection") &&
					secret.Age(secret.Created()) > staleEncryptionAge {
					stale = append(stale, secret)
				}
			}
			if len(stale) <= maxEncryptionConfigs {
				return
			}
			pass.Report(analyzers.Diagnosis{
				Key:      apiServerNamespace,
				Title:    prose.Count(len(stale), "old encryption-config Secret") + " remain in " + apiServerNamespace,
				Caution:  "Never delete an encryption-key Secret or the configuration of a current revision, because the stored data could then not be decrypted.",
				Commands: []string{shell.Command("oc get kubeapiserver cluster -o %s", "jsonpath={.status.nodeStatuses}")},
				Subjects: []graph.Ref{stale[0].Ref},
				Evidence: []graph.Evidence{stale[0].Evidence("metadata", "finalizers", "0")},
			})
		},
	}
}
