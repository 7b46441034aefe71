# Known bugs of the controllers of Machines and of the autoscaler.
# The releases come from OpenShift's release notes (July 2026), its declared update risks, and the fixes that the signatures link.
version: 1
signatures:
- id: bug/csr-approver-compares-case
  title: A node's certificate request is not approved because its Machine's DNS name has capital letters
  severity: critical
  bug:
    id: OCPBUGS-36871
    fixedIn:
    - {release: 4.15.39, id: OCPBUGS-44705}
    - {release: 4.16.24, id: OCPBUGS-44629}
    - {release: 4.17.2, id: OCPBUGS-43312}
    - {release: 4.18.0}
  match:
  - object:
      kind: Machine
      cel: "!has(object.status.nodeRef) && object.status.addresses.exists(a, a.type == 'InternalDNS' && a.address.matches('[A-Z]'))"
      evidence: status.addresses.type=InternalDNS.address
    literals: InternalDNS
  corroborate:
  - log: {namespace: openshift-cluster-machine-approver, container: machine-approver-controller}
    literals: failed to find machine for node
  explanation: >-
    Node names are in lower case, and the machine approver compares them exactly with the InternalDNS address of each Machine. It finds no
    Machine for the node, so the node cannot join.
  causes: [machine/create-failed, machine/set-replicas-unavailable, machine/provisioned-no-node, machine/provider-unreachable, machine/instance-stopped, machine/cpms-degraded, logs/error-flood]
  causesAnywhere: [machine/csr-pending-node-client, machine/csr-pending-kubelet-serving, machine/csr-address-mismatch, machine/provisioned-no-node]
  references:
  - {title: "The fix: cluster-machine-approver#245", url: "https://github.com/openshift/cluster-machine-approver/pull/245"}
  examples:
    match:
      with: "csr-8b2mz: failed to find machine for node worker-0.example.com, cannot approve"
      objects: |
        {apiVersion: machine.openshift.io/v1beta1, kind: Machine, metadata: {name: demo-x7k2p-worker-4hq9z, namespace: openshift-machine-api, creationTimestamp: "2026-03-04T08:00:00Z"},
          spec: {providerSpec: {value: {}}}, status: {phase: Provisioned, addresses: [{type: InternalDNS, address: Worker-0.example.com}]}}
    noMatch:
      with: "csr-8b2mz: failed to find machine for node worker-0.example.com, cannot approve"
      objects: |
        {apiVersion: machine.openshift.io/v1beta1, kind: Machine, metadata: {name: demo-x7k2p-worker-4hq9z, namespace: openshift-machine-api, creationTimestamp: "2026-03-04T08:00:00Z"},
          spec: {providerSpec: {value: {}}}, status: {phase: Provisioned, addresses: [{type: InternalDNS, address: worker-0.example.com}]}}

- id: bug/csr-approver-counts-foreign-requests
  title: The machine approver has stopped because it counts the pending certificate requests of other signers
  pastTitle: The machine approver stopped because it counted the pending certificate requests of other signers
  severity: critical
  confidence: suspected
  bug:
    id: OCPBUGS-36404
    fixedIn:
    - {release: 4.16.30, id: OCPBUGS-47704}
    - {release: 4.17.11, id: OCPBUGS-46429}
    - {release: 4.18.0, id: OCPBUGS-46425}
  match:
  - log: {namespace: openshift-cluster-machine-approver, container: machine-approver-controller}
    literals: Ignoring all CSRs as too many recent pending CSRs seen
  - alert: {name: MachineApproverMaxPendingCSRsReached}
  corroborate:
  - object:
      kind: CertificateSigningRequest
      cel: "!object.spec.signerName.contains('kubelet') && !(has(object.status) && has(object.status.conditions))"
      evidence: spec.signerName
  explanation: >-
    The machine approver stops when there are many more pending requests than Machines. It also counts requests that have nothing to do with
    nodes, so new nodes cannot join. Many pending requests from nodes stop it in the same way.
  causesAnywhere: [machine/csr-pending-node-client, machine/csr-pending-kubelet-serving, machine/csr-address-mismatch, machine/provisioned-no-node, machine/csr-too-many-pending]
  references:
  - {title: "The fix: cluster-machine-approver#263", url: "https://github.com/openshift/cluster-machine-approver/pull/263"}
  examples:
    match:
      text: "csr-x4n7d: Pending CSRs: 131; Max pending allowed: 106. Difference between pending CSRs and machines > 100. Ignoring all CSRs as too many recent pending CSRs seen"
      objects: |
        {apiVersion: certificates.k8s.io/v1, kind: CertificateSigningRequest, metadata: {name: csr-8b2mz, creationTimestamp: "2026-03-04T08:00:00Z"},
          spec: {signerName: example.com/mesh}, status: {}}
    noMatch:
      text: "csr-x4n7d: Pending CSRs: 131; Max pending allowed: 106. Difference between pending CSRs and machines > 100. Ignoring all CSRs as too many recent pending CSRs seen"
      objects: |
        {apiVersion: certificates.k8s.io/v1, kind: CertificateSigningRequest, metadata: {name: csr-8b2mz, creationTimestamp: "2026-03-04T08:00:00Z"},
          spec: {signerName: kubernetes.io/kubelet-serving}, status: {}}

- id: bug/cpms-panics-without-vsphere-spec
  title: The control plane machine set operator crashes because the Infrastructure has no vSphere settings
  pastTitle: The control plane machine set operator crashed because the Infrastructure had no vSphere settings
  severity: critical
  bug:
    id: OCPBUGS-31808
    fixedIn:
    - {release: 4.15.11, id: OCPBUGS-32414}
    - {release: 4.16.0}
  platforms: [VSphere]
  match:
  - log: {namespace: openshift-machine-api, container: control-plane-machine-set-operator}
    literals: VSphereProviderConfig.ExtractFailureDomain
  explanation: >-
    Clusters that were installed with an older release have no spec.platformSpec.vsphere in their Infrastructure object. The operator panics
    when it reads that field, which blocks the update.
  affects:
  - {kind: ClusterOperator, name: control-plane-machine-set}
  causes: [workload/crash-loop, workload/frequent-restarts, logs/recent-crash]
  references:
  - {title: "The fix: cluster-control-plane-machine-set-operator#290", url: "https://github.com/openshift/cluster-control-plane-machine-set-operator/pull/290"}
  examples:
    match: github.com/openshift/cluster-control-plane-machine-set-operator/pkg/machineproviders/providers/openshift/machine/v1beta1/providerconfig.VSphereProviderConfig.ExtractFailureDomain({0xc000a1e000})
    noMatch: github.com/openshift/cluster-control-plane-machine-set-operator/pkg/machineproviders/providers/openshift/machine/v1beta1/providerconfig.AWSProviderConfig.ExtractFailureDomain({0xc000a1e000})

- id: bug/cpms-rejects-template-name
  title: The control plane machine set is rejected because its vSphere template is a name and not a path
  pastTitle: The control plane machine set was rejected because its vSphere template was a name and not a path
  severity: warning
  bug:
    id: OCPBUGS-32295
    fixedIn:
    - {release: 4.15.11, id: OCPBUGS-32357}
    - {release: 4.16.0}
  platforms: [VSphere]
  match:
  - condition: {kind: ClusterOperator, name: control-plane-machine-set, type: [Degraded, Progressing], status: "True"}
    literals: template must be provided as the full path
  - condition: {kind: ClusterOperator, name: control-plane-machine-set, type: Available, status: "False"}
    literals: template must be provided as the full path
  - log: {namespace: openshift-machine-api, container: control-plane-machine-set-operator}
    literals: template must be provided as the full path
    regexp: 'Invalid value: "[^/"]+"'
  explanation: >-
    Clusters that were installed with an older release refer to their template by name. The webhook of the ControlPlaneMachineSet accepts
    only a full path.
  affects:
  - {kind: ClusterOperator, name: control-plane-machine-set}
  causes: [machine/cpms-degraded, logs/error-flood]
  references:
  - {title: "The fix: cluster-control-plane-machine-set-operator#289", url: "https://github.com/openshift/cluster-control-plane-machine-set-operator/pull/289"}
  examples:
    match: 'template: Invalid value: "demo-x7k2p-rhcos": template must be provided as the full path'
    noMatch: "template: Internal error: error checking the validity of the template path"

- id: bug/cpms-compares-template-paths
  title: Control-plane Machines are replaced only because their vSphere template is written in another way
  pastTitle: Control-plane Machines were replaced only because their vSphere template was written in another way
  severity: warning
  bug:
    id: OCPBUGS-24632
    fixedIn:
    - {release: 4.15.32}
  versions: ">=4.15.0"
  platforms: [VSphere]
  match:
  - log: {namespace: openshift-machine-api, container: control-plane-machine-set-operator}
    literals: Machine requires an update
    regexp: 'Template: (/\S+ != [^/\s]|[^/\s]+ != /)'
  explanation: >-
    The control plane machine set operator compares the name of a template with its full path, finds them different, and starts to replace
    the control-plane Machines.
  affects:
  - {kind: ClusterOperator, name: control-plane-machine-set}
  causes: [machine/cpms-degraded]
  references:
  - {title: "The fix: cluster-control-plane-machine-set-operator#317", url: "https://github.com/openshift/cluster-control-plane-machine-set-operator/pull/317"}
  examples:
    match: '"msg"="Machine requires an update" "diff"=["Template: /dc1/vm/demo-x7k2p-rhcos != demo-x7k2p-rhcos"]'
    noMatch: '"msg"="Machine requires an update" "diff"=["NumCPUs: 8 != 4"]'

- id: bug/cpms-resource-pool-double-slash
  title: Control-plane Machines are replaced only because the path of their resource pool has a double slash
  pastTitle: Control-plane Machines were replaced only because the path of their resource pool had a double slash
  severity: warning
  bug:
    id: OCPBUGS-36225
    fixedIn:
    - {release: 4.15.21}
  versions: ">=4.15.0"
  platforms: [VSphere]
  match:
  - log: {namespace: openshift-machine-api, container: control-plane-machine-set-operator}
    literals: Machine requires an update
    regexp: 'ResourcePool: [^"]*//Resources'
  explanation: >-
    The installer wrote the path of the vSphere resource pool with two slashes. The control plane machine set operator takes that for a
    change, and creates more control-plane Machines.
  affects:
  - {kind: ClusterOperator, name: control-plane-machine-set}
  causes: [machine/cpms-degraded]
  references:
  - {title: OpenShift 4.15 release notes, url: "https://github.com/openshift/lightspeed-rag-content/blob/ada01abd1906f866eb96094e0d73db03636fcba3/ocp-product-docs-plaintext/4.15/release_notes/ocp-4-15-release-notes.txt"}
  examples:
    match: '"msg"="Machine requires an update" "diff"=["Workspace.ResourcePool: /dc1/host/c1/Resources != /dc1/host/c1//Resources"]'
    noMatch: '"msg"="Machine requires an update" "diff"=["Workspace.ResourcePool: /dc1/host/c1/Resources != /dc1/host/c2/Resources"]'

- id: bug/autoscaler-stops-on-failed-machine
  title: The cluster autoscaler has stopped scaling because it miscounts a Machine that is not running
  pastTitle: The cluster autoscaler stopped scaling because it miscounted a Machine that was not running
  severity: critical
  bug:
    id: OCPBUGS-11115
    fixedIn:
    - {release: 4.16.39, id: OCPBUGS-54326}
    - {release: 4.17.25, id: OCPBUGS-54325}
    - {release: 4.18.9, id: OCPBUGS-53241}
    - {release: 4.19.0}
  match:
  - log: {namespace: openshift-machine-api, container: cluster-autoscaler}
    literals: attempt to delete existing nodes
    count: 3
  explanation: >-
    The autoscaler counts a failed or deleting Machine as a node, and tries to correct the size of its MachineSet. That fails in every
    cycle, and ends the cycle before any scaling is done.
  causes: [logs/error-flood]
  causesAnywhere: [workload/pod-unschedulable-resources]
  references:
  - {title: "The fix: kubernetes-autoscaler#353", url: "https://github.com/openshift/kubernetes-autoscaler/pull/353"}
  examples:
    match: "Failed to fix node group sizes: failed to decrease MachineSet/openshift-machine-api/demo-x7k2p-worker: attempt to delete existing nodes targetSize:3 delta:-1 existingNodes: 3"
    noMatch: "Failed to fix node group sizes: failed to decrease MachineSet/openshift-machine-api/demo-x7k2p-worker: context deadline exceeded"

- id: bug/autoscaler-leaves-deletion-taint
  title: The cluster autoscaler has left its NoSchedule taint on {{subjects|a node}}, which it does not delete
  severity: warning
  bug:
    id: OCPBUGS-60900
    fixedIn:
    - {release: 4.16.49, id: OCPBUGS-60915}
    - {release: 4.18.24, id: OCPBUGS-60908}
    - {release: 4.19.11}
    - {release: 4.20.0, id: OCPBUGS-54231}
  versions: ">=4.14.0"
  match:
  - object:
      kind: Node
      cel: >-
        !has(object.spec.unschedulable) && object.spec.taints.exists(t, t.key == 'ToBeDeletedByClusterAutoscaler' && int(now) - int(t.value)
        > 1200)
      evidence: spec.taints.key=ToBeDeletedByClusterAutoscaler.key
    literals: ToBeDeletedByClusterAutoscaler
  explanation: >-
    When a MachineSet reaches its minimum size, the autoscaler miscounts the Machines that are being deleted. It taints one node too many
    and never removes the taint, so no new pod runs there. The related fix OCPBUGS-54231, in 4.16.48, 4.17.38 and 4.18.21, does not prevent
    this in every case.
  causes: [workload/pod-unschedulable-placement, workload/pod-unschedulable-resources]
  references:
  - {title: "The fix: kubernetes-autoscaler#377", url: "https://github.com/openshift/kubernetes-autoscaler/pull/377"}
  examples:
    match:
      objects: |
        {apiVersion: v1, kind: Node, metadata: {name: worker-0, creationTimestamp: "2026-03-04T08:00:00Z"},
          spec: {taints: [{key: ToBeDeletedByClusterAutoscaler, effect: NoSchedule, value: "1772618400"}]}}
    noMatch:
      objects: |
        {apiVersion: v1, kind: Node, metadata: {name: worker-0, creationTimestamp: "2026-03-04T08:00:00Z"},
          spec: {taints: [{key: ToBeDeletedByClusterAutoscaler, effect: NoSchedule, value: "1772625540"}]}}

- id: bug/autoscaler-leaves-candidate-taint
  title: The cluster autoscaler has left its PreferNoSchedule taint on {{subjects|a node}}
  severity: info
  confidence: suspected
  bug:
    id: OCPBUGS-42132
    fixedIn:
    - {release: 4.16.38, id: OCPBUGS-52329}
    - {release: 4.17.9, id: OCPBUGS-45929}
    - {release: 4.18.0}
  versions: ">=4.14.0"
  match:
  - object:
      kind: Node
      cel: >-
        !has(object.spec.unschedulable) && object.spec.taints.exists(t, t.key == 'DeletionCandidateOfClusterAutoscaler' && int(now) -
        int(t.value) > 3600)
      evidence: spec.taints.key=DeletionCandidateOfClusterAutoscaler.key
    literals: DeletionCandidateOfClusterAutoscaler
  explanation: >-
    The autoscaler marks several unneeded nodes at once, and does not remove the mark from a node that it then keeps. The scheduler avoids
    that node. A long unneededTime in the ClusterAutoscaler also keeps the taint in place.
  references:
  - {title: "The fix: cluster-autoscaler-operator#341", url: "https://github.com/openshift/cluster-autoscaler-operator/pull/341"}
  examples:
    match:
      objects: |
        {apiVersion: v1, kind: Node, metadata: {name: worker-0, creationTimestamp: "2026-03-04T08:00:00Z"},
          spec: {taints: [{key: DeletionCandidateOfClusterAutoscaler, effect: PreferNoSchedule, value: "1772618400"}]}}
    noMatch:
      objects: |
        {apiVersion: v1, kind: Node, metadata: {name: worker-0, creationTimestamp: "2026-03-04T08:00:00Z"},
          spec: {taints: [{key: DeletionCandidateOfClusterAutoscaler, effect: PreferNoSchedule, value: "1772625540"}]}}

- id: bug/autoscaler-logs-missing-options
  title: The cluster autoscaler fills its log with errors about autoscaling options
  pastTitle: The cluster autoscaler filled its log with errors about autoscaling options
  severity: info
  bug:
    id: OCPBUGS-33592
    fixedIn:
    - {release: 4.15.20, id: OCPBUGS-33885}
    - {release: 4.16.0, id: OCPBUGS-33932}
  match:
  - log: {namespace: openshift-machine-api, container: cluster-autoscaler}
    literals: [Couldn't get autoscaling options for ng, Failed to get autoscaling options for node group]
    count: 10
  explanation: The autoscaler logs an error whenever it calls an optional function that the Machine API provider does not implement.
  causes: [logs/error-flood]
  references:
  - {title: "The fix: kubernetes-autoscaler#301", url: "https://github.com/openshift/kubernetes-autoscaler/pull/301"}
  examples:
    match: "Failed to get autoscaling options for node group MachineSet/openshift-machine-api/demo-x7k2p-worker: Not implemented"
    noMatch: "Failed to get node infos for groups: context deadline exceeded"

- id: bug/autoscaler-cannot-list-volume-attachments
  title: The cluster autoscaler is not allowed to list VolumeAttachments
  pastTitle: The cluster autoscaler was not allowed to list VolumeAttachments
  severity: warning
  bug:
    id: OCPBUGS-73954
    fixedIn:
    - {release: 4.19.23}
  versions: ">=4.19.0"
  match:
  - log: {namespace: openshift-machine-api, container: cluster-autoscaler}
    literals: volumeattachments.storage.k8s.io is forbidden
  explanation: This release of the autoscaler watches VolumeAttachments, but its ClusterRole does not allow that.
  causes: [logs/error-flood]
  causesAnywhere: [workload/pod-unschedulable-resources]
  references:
  - {title: "The fix: cluster-autoscaler-operator#359", url: "https://github.com/openshift/cluster-autoscaler-operator/pull/359"}
  examples:
    match: 'volumeattachments.storage.k8s.io is forbidden: User "system:serviceaccount:openshift-machine-api:cluster-autoscaler" cannot list resource "volumeattachments" in API group "storage.k8s.io" at the cluster scope'
    noMatch: 'csinodes.storage.k8s.io is forbidden: User "system:serviceaccount:openshift-machine-api:cluster-autoscaler" cannot list resource "csinodes" in API group "storage.k8s.io" at the cluster scope'

- id: bug/autoscaler-panics-on-taint-without-value
  title: The cluster autoscaler crashes on a MachineSet taint that has no value
  pastTitle: The cluster autoscaler crashed on a MachineSet taint that had no value
  severity: critical
  bug:
    id: OCPBUGS-31421
    fixedIn:
    - {release: 4.16.0}
  match:
  - log: {namespace: openshift-machine-api, container: cluster-autoscaler}
    literals: clusterapi.unstructuredToTaint
  explanation: The value of a taint is optional, but the autoscaler panics when a taint in a MachineSet has none.
  causes: [workload/crash-loop, workload/frequent-restarts, logs/recent-crash]
  causesAnywhere: [workload/pod-unschedulable-resources]
  references:
  - {title: "The fix: kubernetes-autoscaler#292", url: "https://github.com/openshift/kubernetes-autoscaler/pull/292"}
  examples:
    match: k8s.io/autoscaler/cluster-autoscaler/cloudprovider/clusterapi.unstructuredToTaint({0x4a1c2e0, 0xc001b7e5a0})
    noMatch: k8s.io/autoscaler/cluster-autoscaler/cloudprovider/clusterapi.unstructuredScalableResource.Replicas({0xc0004f2000})

- id: bug/capi-operator-reads-empty-token
  title: The Cluster API operator is briefly degraded each time that its token is renewed
  pastTitle: The Cluster API operator was briefly degraded each time that its token was renewed
  severity: warning
  bug:
    id: OCPBUGS-62755
    fixedIn:
    - {release: 4.20.1}
  match:
  - condition: {kind: ClusterOperator, name: cluster-api, type: [Degraded, Progressing], status: "True"}
    literals: token can't be empty
  - condition: {kind: ClusterOperator, name: cluster-api, type: Available, status: "False"}
    literals: token can't be empty
  - log: {namespace: openshift-cluster-api}
    literals: "error generating kubeconfig: token can't be empty"
  explanation: >-
    The operator renews its token Secret every 30 minutes, and reads the new Secret before the token has been written. It recovers by
    itself.
  affects:
  - {kind: ClusterOperator, name: cluster-api}
  references:
  - {title: "The fix: cluster-capi-operator#377", url: "https://github.com/openshift/cluster-capi-operator/pull/377"}
  examples:
    match: "error generating kubeconfig: token can't be empty"
    noMatch: "error generating kubeconfig: context canceled"

- id: bug/aws-cloud-config-missing
  title: The AWS cloud controller manager has no cloud-conf ConfigMap because the cluster was installed without a cloud configuration
  pastTitle: The AWS cloud controller manager had no cloud-conf ConfigMap because the cluster was installed without a cloud configuration
  severity: critical
  bug:
    id: OCPBUGS-59251
    fixedIn:
    - {release: 4.19.10, id: OCPBUGS-60950}
    - {release: 4.20.0}
  versions: ">=4.19.0"
  platforms: [AWS]
  match:
  - event: {kind: Pod, namespace: openshift-cloud-controller-manager}
    literals: configmap "cloud-conf" not found
  - log: {namespace: openshift-cloud-controller-manager-operator}
    literals: empty INI file
  explanation: >-
    Since OpenShift 4.19, the AWS cloud controller manager needs a configuration file. Clusters that were installed with 4.13 or earlier
    have none, and the operator does not create a default, so the update cannot finish.
  affects:
  - {kind: ClusterOperator, name: cloud-controller-manager}
  causes: [storage/volume-secret-or-configmap-missing, workload/container-reference-missing, logs/error-flood]
  causesAnywhere: [node/cloud-uninitialized]
  references:
  - {title: "The fix: cluster-cloud-controller-manager-operator#412", url: "https://github.com/openshift/cluster-cloud-controller-manager-operator/pull/412"}
  examples:
    match: '"Reconciler error" err="empty INI file" controller="CloudConfigSyncController"'
    noMatch: '"Reconciler error" err="context canceled" controller="CloudConfigSyncController"'

- id: bug/ibm-cloud-controller-probe-address
  title: The cloud controller manager for IBM Cloud keeps restarting because its liveness probe uses the wrong address
  pastTitle: The cloud controller manager for IBM Cloud kept restarting because its liveness probe used the wrong address
  severity: warning
  bug:
    id: OCPBUGS-41936
    fixedIn:
    - {release: 4.16.19, id: OCPBUGS-42125}
    - {release: 4.17.1, id: OCPBUGS-41941}
    - {release: 4.18.0}
  versions: ">=4.16.0"
  platforms: [IBMCloud]
  match:
  - event: {kind: Pod, namespace: openshift-cloud-controller-manager, name: "ibm-cloud-controller-manager-*"}
    literals: ":10258: connect: connection refused"
    regexp: Liveness probe
    unless: "127.0.0.1"
    while: any
  explanation: The cloud controller manager listens only on the loopback address, but its liveness probe connects to the node's address.
  affects:
  - {kind: ClusterOperator, name: cloud-controller-manager}
  causes: [workload/crash-loop, workload/frequent-restarts, logs/recent-crash, workload/probe-failures-restart-container]
  references:
  - {title: "The fix: cluster-cloud-controller-manager-operator#366", url: "https://github.com/openshift/cluster-cloud-controller-manager-operator/pull/366"}
  examples:
    match: 'Liveness probe failed: Get "https://10.241.0.6:10258/healthz": dial tcp 10.241.0.6:10258: connect: connection refused'
    noMatch: 'Liveness probe failed: Get "https://127.0.0.1:10258/healthz": dial tcp 127.0.0.1:10258: connect: connection refused'

- id: bug/powervs-cloud-controller-probe-address
  title: The cloud controller manager for IBM Power Virtual Server keeps restarting because its liveness probe uses the wrong address
  pastTitle: The cloud controller manager for IBM Power Virtual Server kept restarting because its liveness probe used the wrong address
  severity: warning
  bug:
    id: OCPBUGS-35798
    fixedIn:
    - {release: 4.16.4, id: OCPBUGS-36317}
    - {release: 4.17.0}
  versions: ">=4.16.0"
  platforms: [PowerVS]
  match:
  - event: {kind: Pod, namespace: openshift-cloud-controller-manager, name: "powervs-cloud-controller-manager-*"}
    literals: ":10258: connect: connection refused"
    regexp: Liveness probe
    unless: "127.0.0.1"
    while: any
  explanation: The cloud controller manager listens only on the loopback address, but its liveness probe connects to the node's address.
  affects:
  - {kind: ClusterOperator, name: cloud-controller-manager}
  causes: [workload/crash-loop, workload/frequent-restarts, logs/recent-crash, workload/probe-failures-restart-container]
  references:
  - {title: "The fix: cluster-cloud-controller-manager-operator#358", url: "https://github.com/openshift/cluster-cloud-controller-manager-operator/pull/358"}
  examples:
    match: 'Liveness probe failed: Get "https://10.241.0.6:10258/healthz": dial tcp 10.241.0.6:10258: connect: connection refused'
    noMatch: 'Liveness probe failed: Get "https://127.0.0.1:10258/healthz": dial tcp 127.0.0.1:10258: connect: connection refused'

- id: bug/openstack-cloud-controller-needs-octavia
  title: The OpenStack cloud controller manager crashes because the cloud has no Octavia service
  pastTitle: The OpenStack cloud controller manager crashed because the cloud had no Octavia service
  severity: critical
  bug:
    id: OCPBUGS-78694
    fixedIn:
    - {release: 4.20.19}
    - {release: 4.21.8, id: OCPBUGS-78696}
  platforms: [OpenStack]
  match:
  - log: {namespace: openshift-cloud-controller-manager}
    literals: Failed to create an OpenStack LoadBalancer client
    unless: [timeout, refused, x509]
  explanation: >-
    The cloud controller manager always creates a client for the load-balancer service, and exits if the service catalog has none. New nodes
    are then not initialized.
  affects:
  - {kind: ClusterOperator, name: cloud-controller-manager}
  causes: [workload/crash-loop, workload/frequent-restarts, logs/recent-crash]
  causesAnywhere: [node/cloud-uninitialized]
  references:
  - {title: OpenShift 4.20 release notes, url: "https://github.com/openshift/lightspeed-rag-content/blob/05480d994e5cdc638389da51ef1f7a8cd05e701d/ocp-product-docs-plaintext/4.20/release_notes/ocp-4-20-release-notes.txt"}
  examples:
    match: "Failed to create an OpenStack LoadBalancer client: No suitable endpoint could be found in the service catalog."
    noMatch: "Failed to create an OpenStack Network client: No suitable endpoint could be found in the service catalog."

- id: bug/azure-cloud-controller-panics-on-missed-deletion
  title: The Azure cloud controller manager crashes after it has missed the deletion of an EndpointSlice
  pastTitle: The Azure cloud controller manager crashed after it had missed the deletion of an EndpointSlice
  severity: warning
  bug:
    id: OCPBUGS-45859
    fixedIn:
    - {release: 4.16.30, id: OCPBUGS-47645}
    - {release: 4.17.11, id: OCPBUGS-46039}
    - {release: 4.18.0, id: OCPBUGS-45972}
  platforms: [Azure]
  match:
  - log: {namespace: openshift-cloud-controller-manager}
    literals: cache.DeletedFinalStateUnknown, not *v1.EndpointSlice
  explanation: >-
    If an EndpointSlice is deleted while the connection to the API server is interrupted, the cloud controller manager receives a
    placeholder that it does not expect, and panics.
  affects:
  - {kind: ClusterOperator, name: cloud-controller-manager}
  causes: [workload/crash-loop, workload/frequent-restarts, logs/recent-crash]
  references:
  - {title: "The fix: cloud-provider-azure#133", url: "https://github.com/openshift/cloud-provider-azure/pull/133"}
  examples:
    match: "panic: interface conversion: interface {} is cache.DeletedFinalStateUnknown, not *v1.EndpointSlice"
    noMatch: "Cannot convert to *discovery_v1.EndpointSlice: cache.DeletedFinalStateUnknown"

- id: bug/openstack-ipv6-load-balancer-not-shared
  title: IPv6 Services cannot share an OpenStack load balancer
  pastTitle: IPv6 Services could not share an OpenStack load balancer
  severity: warning
  bug:
    id: OCPBUGS-29605
    fixedIn:
    - {release: 4.15.11, id: OCPBUGS-32246}
    - {release: 4.16.0}
  platforms: [OpenStack]
  match:
  - event: {kind: Service}
    literals: internal Service cannot share a load balancer
  corroborate:
  - object:
      kind: Service
      cel: object.spec.type == 'LoadBalancer' && object.spec.ipFamilies[0] == 'IPv6'
      evidence: spec.ipFamilies
    literals: IPv6
  explanation: The cloud controller manager treats every IPv6 load balancer as internal, and internal load balancers cannot be shared.
  references:
  - {title: "The fix: cloud-provider-openstack#277", url: "https://github.com/openshift/cloud-provider-openstack/pull/277"}
  examples:
    match:
      text: "Error syncing load balancer: failed to ensure load balancer: internal Service cannot share a load balancer"
      objects: |
        {apiVersion: v1, kind: Service, metadata: {name: web, namespace: shop, creationTimestamp: "2026-03-04T08:00:00Z"},
          spec: {type: LoadBalancer, ipFamilies: [IPv6]}, status: {loadBalancer: {}}}
    noMatch:
      text: "Error syncing load balancer: failed to ensure load balancer: internal Service cannot share a load balancer"
      objects: |
        {apiVersion: v1, kind: Service, metadata: {name: web, namespace: shop, creationTimestamp: "2026-03-04T08:00:00Z"},
          spec: {type: LoadBalancer, ipFamilies: [IPv4]}, status: {loadBalancer: {}}}

- id: bug/gcp-internal-load-balancer-fqdn-nodes
  title: The internal load balancer of {{object|a Service}} is not created, and the nodes have fully qualified names
  severity: critical
  confidence: suspected
  bug:
    id: OCPBUGS-83615
    fixedIn:
    - {release: 4.21.12}
  versions: ">=4.20.0"
  platforms: [GCP]
  match:
  - object:
      kind: Service
      cel: >-
        object.spec.type == 'LoadBalancer' && !has(object.status.loadBalancer.ingress) && object.metadata.annotations.exists(k,
        k.endsWith('/load-balancer-type') && object.metadata.annotations[k] == 'Internal')
      evidence: status.loadBalancer
    literals: /load-balancer-type
    for: "15m"
  corroborate:
  - object:
      kind: Node
      cel: object.metadata.name.contains('.')
      evidence: metadata.name
  explanation: >-
    The GCP cloud controller manager compares the names of nodes with the short names of their instances. It finds no match for a fully
    qualified node name, so the load balancer gets no backends.
  causes: ["ingress/*"]
  references:
  - {title: "The fix: cloud-provider-gcp#108", url: "https://github.com/openshift/cloud-provider-gcp/pull/108"}
  examples:
    match:
      objects: |
        {apiVersion: v1, kind: Service, metadata: {name: web, namespace: shop, creationTimestamp: "2026-03-04T08:00:00Z", annotations: {cloud.google.com/load-balancer-type: Internal}},
          spec: {type: LoadBalancer}, status: {loadBalancer: {}}}
        ---
        {apiVersion: v1, kind: Node, metadata: {name: worker-0.c.demo.internal, creationTimestamp: "2026-03-04T08:00:00Z"}}
    noMatch:
      objects: |
        {apiVersion: v1, kind: Service, metadata: {name: web, namespace: shop, creationTimestamp: "2026-03-04T08:00:00Z", annotations: {cloud.google.com/load-balancer-type: Internal}},
          spec: {type: LoadBalancer}, status: {loadBalancer: {}}}
        ---
        {apiVersion: v1, kind: Node, metadata: {name: worker-0, creationTimestamp: "2026-03-04T08:00:00Z"}}

- id: bug/resource-override-leaves-apiservice
  title: The Cluster Resource Override Operator has left its APIService behind
  severity: warning
  bug:
    id: OCPBUGS-48115
    fixedIn:
    - {release: 4.17.28, id: OCPBUGS-55355}
    - {release: 4.18.11, id: OCPBUGS-55242}
    - {release: 4.19.0}
  versions: ">=4.14.0"
  match:
  - condition: {kind: APIService, name: v1.admission.autoscaling.openshift.io, type: Available, status: "False", reason: ServiceNotFound}
    for: "5m"
  explanation: >-
    When the ClusterResourceOverride or its operator is deleted, the Service goes but the APIService stays. API discovery then fails, which
    can block the installation of operators and the deletion of namespaces. The fix is in the build of that operator for the release.
  causes: [apiserver/apiservice-unavailable]
  causesAnywhere: [apiserver/namespace-stuck-terminating]
  references:
  - {title: "The fix: cluster-resource-override-admission-operator#187", url: "https://github.com/openshift/cluster-resource-override-admission-operator/pull/187"}
  examples:
    match:
      objects: |
        {apiVersion: apiregistration.k8s.io/v1, kind: APIService, metadata: {name: v1.admission.autoscaling.openshift.io, creationTimestamp: "2026-03-04T08:00:00Z"},
          status: {conditions: [{type: Available, status: "False", reason: ServiceNotFound, lastTransitionTime: "2026-03-04T10:00:00Z"}]}}
    noMatch:
      objects: |
        {apiVersion: apiregistration.k8s.io/v1, kind: APIService, metadata: {name: v1.admission.autoscaling.openshift.io, creationTimestamp: "2026-03-04T08:00:00Z"},
          status: {conditions: [{type: Available, status: "False", reason: MissingEndpoints, lastTransitionTime: "2026-03-04T10:00:00Z"}]}}
