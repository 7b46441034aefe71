// Package mco checks MachineConfigPools and how their nodes take up a machine config.
package mco

import (
	"mgtriage/analyzers"
	"mgtriage/graph"
	"mgtriage/internal/kube"
)

const (
	namespace = "openshift-machine-config-operator"

	stateAnnotation   = kube.MachineConfigAnnotation + "state"
	reasonAnnotation  = kube.MachineConfigAnnotation + "reason"
	currentAnnotation = kube.MachineConfigAnnotation + "currentConfig"
	desiredAnnotation = kube.MachineConfigAnnotation + "desiredConfig"
	drainAnnotation   = kube.MachineConfigAnnotation + "desiredDrain"
	drainedAnnotation = kube.MachineConfigAnnotation + "lastAppliedDrain"
)

// Checks lists the area's checks.
func Checks() []analyzers.Analyzer {
	return []analyzers.Analyzer{
		drainBlocked(), contentMismatch(), osImageMismatch(), renderedConfigMissing(), osUpdateFailed(), unreconcilableChange(), nodeDegraded(),
		poolDegraded(), poolPaused(), poolStalled(), poolUpdating(),
		nodeInMultiplePools(), nodeWithoutPool(), osImageOverridden(), kubeletConfigRejected(),
	}
}

func annotationEvidence(node *graph.Object, key string) graph.Evidence {
	return node.Evidence("metadata", "annotations", key).Noting(node.String())
}
