# Known bugs of storage and its CSI drivers.
# The releases come from OpenShift's release notes (July 2026), its declared update risks, and the fixes that the signatures link.
version: 1
signatures:
- id: bug/efs-driver-panics-on-access-point
  title: The AWS EFS CSI driver crashes on an access point that has no POSIX user
  pastTitle: The AWS EFS CSI driver crashed on an access point that had no POSIX user
  severity: critical
  bug:
    id: OCPBUGS-34843
    fixedIn:
    - {release: 4.15.18}
  match:
  - log: {namespace: openshift-cluster-csi-drivers, pod: "aws-efs-*", container: csi-driver}
    literals: "(*cloud).ListAccessPoints"
  explanation: >-
    To provision a volume, the driver reads the POSIX user of each existing access point, and panics if one has none. The fix is in the
    build of the AWS EFS CSI Driver Operator for the release.
  causes: [workload/crash-loop, workload/frequent-restarts, logs/recent-crash]
  causesAnywhere: [storage/pvc-pending, storage/pvc-provisioner-not-responding]
  references:
  - {title: "The fix: aws-efs-csi-driver#75", url: "https://github.com/openshift/aws-efs-csi-driver/pull/75"}
  examples:
    match: github.com/kubernetes-sigs/aws-efs-csi-driver/pkg/cloud.(*cloud).ListAccessPoints(0xc000412000)
    noMatch: github.com/kubernetes-sigs/aws-efs-csi-driver/pkg/cloud.(*cloud).DescribeFileSystem(0xc000412000)

- id: bug/snapshot-controller-lists-all-snapshots
  title: The snapshot controller cannot start because it lists all snapshots in one request
  pastTitle: The snapshot controller could not start because it listed all snapshots in one request
  severity: critical
  confidence: suspected
  bug:
    id: OCPBUGS-60450
    fixedIn:
    - {release: 4.16.47}
  versions: ">=4.14.0"
  match:
  - log: {namespace: openshift-cluster-storage-operator, container: snapshot-controller}
    literals: Failed to list v1 volumesnapshot
    regexp: deadline|timeout|time allotted
    unless: dial tcp
  explanation: >-
    To check that its CRDs exist, the controller fetches every VolumeSnapshot at once. With very many snapshots the request times out, the
    controller exits, and no snapshot is taken. A slow API server gives the same error.
  affects:
  - {kind: ClusterOperator, name: csi-snapshot-controller}
  causes: [workload/crash-loop, workload/frequent-restarts, logs/recent-crash]
  references:
  - {title: "The fix: csi-external-snapshotter#186", url: "https://github.com/openshift/csi-external-snapshotter/pull/186"}
  examples:
    match: Failed to list v1 volumesnapshots with error=context deadline exceeded
    noMatch: Failed to list v1 volumesnapshots with error=the server could not find the requested resource

- id: bug/csi-operator-panics-on-driver-labels
  title: A CSI driver operator crashes while it copies a label of its CSIDriver
  pastTitle: A CSI driver operator crashed while it copied a label of its CSIDriver
  severity: critical
  bug:
    id: OCPBUGS-60597
    fixedIn:
    - {release: 4.17.39}
  match:
  - log: {namespace: openshift-cluster-csi-drivers, pod: "*-operator-*"}
    literals: resourceapply.ApplyCSIDriver
  corroborate:
  - log: {namespace: openshift-cluster-csi-drivers, pod: "*-operator-*"}
    literals: assignment to entry in nil map
  explanation: >-
    The operator copies a label from the existing CSIDriver into a manifest that has no labels, and panics. It then stops maintaining the
    driver.
  affects:
  - {kind: ClusterOperator, name: storage}
  causes: [workload/crash-loop, workload/frequent-restarts, logs/recent-crash]
  references:
  - {title: "The fix: library-go#1999", url: "https://github.com/openshift/library-go/pull/1999"}
  examples:
    match:
      text: github.com/openshift/library-go/pkg/operator/resource/resourceapply.ApplyCSIDriver({0x3c1e2a0, 0xc000b5e000})
      with: "panic: assignment to entry in nil map"
    noMatch:
      text: github.com/openshift/library-go/pkg/operator/resource/resourceapply.ApplyCSIDriver({0x3c1e2a0, 0xc000b5e000})
      with: context canceled

- id: bug/vsphere-csi-operator-panics-on-unknown-vcenter
  title: The vSphere CSI driver operator crashes because a vCenter is missing from the cloud provider configuration
  pastTitle: The vSphere CSI driver operator crashed because a vCenter was missing from the cloud provider configuration
  severity: critical
  bug:
    id: OCPBUGS-43273
    fixedIn:
    - {release: 4.17.20, id: OCPBUGS-52207}
    - {release: 4.18.2, id: OCPBUGS-50638}
    - {release: 4.19.0}
  match:
  - log: {namespace: openshift-cluster-csi-drivers, pod: "vmware-vsphere-csi-driver-operator-*"}
    literals: ["(*VSphereConfig).GetVCenterHostname", vclib.NewVSphereConnection]
  explanation: >-
    The operator panics if the cloud provider configuration has no entry for a vCenter of the Infrastructure object. With the fix it reports
    an error instead, so the address must be corrected in any case.
  remedy: Use the same vCenter address in the Infrastructure object and in the cloud-provider-config ConfigMap.
  affects:
  - {kind: ClusterOperator, name: storage}
  causes: [workload/crash-loop, workload/frequent-restarts, logs/recent-crash]
  references:
  - {title: "The fix: vmware-vsphere-csi-driver-operator#295", url: "https://github.com/openshift/vmware-vsphere-csi-driver-operator/pull/295"}
  examples:
    match: github.com/openshift/vmware-vsphere-csi-driver-operator/pkg/operator/vclib.(*VSphereConfig).GetVCenterHostname(...)
    noMatch: github.com/openshift/vmware-vsphere-csi-driver-operator/pkg/operator/vclib.(*VSphereConnection).Connect(0xc000a1e000)

- id: bug/vsphere-csi-operator-metrics-forbidden
  title: The metrics of the vSphere CSI driver operator cannot be read because it may not create SubjectAccessReviews
  pastTitle: The metrics of the vSphere CSI driver operator could not be read because it was not allowed to create SubjectAccessReviews
  severity: warning
  bug:
    id: OCPBUGS-74569
    fixedIn:
    - {release: 4.18.38, id: OCPBUGS-77627}
    - {release: 4.19.26, id: OCPBUGS-77007}
    - {release: 4.20.16, id: OCPBUGS-75912}
    - {release: 4.21.2}
  match:
  - log: {namespace: openshift-cluster-csi-drivers, pod: "vmware-vsphere-csi-driver-operator-*"}
    literals: subjectaccessreviews.authorization.k8s.io is forbidden
  explanation: >-
    The operator must ask the API server whether a client may read its metrics, but its ClusterRole does not allow that. It answers such
    requests with status 500.
  causes: [logs/error-flood, monitoring/target-down]
  references:
  - {title: "The fix: cluster-storage-operator#670", url: "https://github.com/openshift/cluster-storage-operator/pull/670"}
  examples:
    match: 'subjectaccessreviews.authorization.k8s.io is forbidden: User "system:serviceaccount:openshift-cluster-csi-drivers:vmware-vsphere-csi-driver-operator" cannot create resource "subjectaccessreviews" in API group "authorization.k8s.io" at the cluster scope'
    noMatch: 'leases.coordination.k8s.io is forbidden: User "system:serviceaccount:openshift-cluster-csi-drivers:vmware-vsphere-csi-driver-operator" cannot create resource "leases" in API group "coordination.k8s.io" at the cluster scope'

- id: bug/csi-namespace-closed-to-prometheus
  title: Prometheus is not allowed to find the metrics endpoints of the CSI drivers
  pastTitle: Prometheus was not allowed to find the metrics endpoints of the CSI drivers
  severity: warning
  bug:
    id: OCPBUGS-72509
    fixedIn:
    - {release: 4.20.12, id: OCPBUGS-72563}
    - {release: 4.21.1}
  versions: ">=4.20.0"
  match:
  - log: {namespace: openshift-monitoring, container: prometheus}
    literals: in the namespace "openshift-cluster-csi-drivers
    regexp: is forbidden
    count: 10
    minutes: 5
  explanation: >-
    The storage operator does not create the RoleBinding that lets Prometheus list the endpoints in openshift-cluster-csi-drivers, so the
    metrics of the drivers are missing.
  causes: [monitoring/discovery-forbidden, monitoring/alert-firing, logs/error-flood]
  references:
  - {title: "The fix: csi-operator#491", url: "https://github.com/openshift/csi-operator/pull/491"}
  examples:
    match: 'endpoints is forbidden: User "system:serviceaccount:openshift-monitoring:prometheus-k8s" cannot list resource "endpoints" in API group "" in the namespace "openshift-cluster-csi-drivers"'
    noMatch: 'endpoints is forbidden: User "system:serviceaccount:openshift-monitoring:prometheus-k8s" cannot list resource "endpoints" in API group "" in the namespace "shop"'

- id: bug/smb-provisioner-cannot-patch-volumes
  title: The provisioner of the SMB CSI driver is not allowed to patch PersistentVolumes
  pastTitle: The provisioner of the SMB CSI driver was not allowed to patch PersistentVolumes
  severity: warning
  bug:
    id: OCPBUGS-78769
    fixedIn:
    - {release: 4.16.59}
  versions: ">=4.16.0"
  match:
  - event: {kind: [PersistentVolume, PersistentVolumeClaim]}
    literals: cannot patch resource "persistentvolumes"
    regexp: smb-csi-driver-controller-sa
  - log: {namespace: openshift-cluster-csi-drivers, container: csi-provisioner}
    literals: cannot patch resource "persistentvolumes"
    regexp: smb-csi-driver-controller-sa
  explanation: >-
    The provisioner needs to patch the finalizers of a PersistentVolume, but the ClusterRole of this release does not allow that. Volumes
    are then not reclaimed as their policy says.
  causes: [storage/pv-not-reclaimed, logs/error-flood]
  references:
  - {title: "The fix: cluster-storage-operator#685", url: "https://github.com/openshift/cluster-storage-operator/pull/685"}
  examples:
    match: 'persistentvolumes is forbidden: User "system:serviceaccount:openshift-cluster-csi-drivers:smb-csi-driver-controller-sa" cannot patch resource "persistentvolumes" in API group "" at the cluster scope'
    noMatch: 'persistentvolumes is forbidden: User "system:serviceaccount:openshift-cluster-csi-drivers:nfs-provisioner" cannot patch resource "persistentvolumes" in API group "" at the cluster scope'

- id: bug/azure-stack-disk-driver-environment
  title: The Azure Disk CSI driver cannot read the environment file of Azure Stack Hub
  pastTitle: The Azure Disk CSI driver could not read the environment file of Azure Stack Hub
  severity: critical
  confidence: suspected
  bug:
    id: OCPBUGS-54382
    fixedIn:
    - {release: 4.18.24, id: OCPBUGS-55053}
    - {release: 4.19.0}
  versions: ">=4.16.0"
  match:
  - log: {namespace: openshift-cluster-csi-drivers, pod: "azure-disk-*", container: csi-driver}
    literals: [failed to get Azure Cloud Provider, azurestackcloud.json]
    regexp: error|fail
    while: unhealthy
  corroborate:
  - object:
      kind: Infrastructure
      cel: object.status.platformStatus.azure.cloudName == 'AzureStackCloud'
      evidence: status.platformStatus.azure.cloudName
    literals: AzureStackCloud
  explanation: The operator mounts the environment file of Azure Stack Hub from the wrong volume, so the pods of the driver do not become healthy.
  affects:
  - {kind: ClusterOperator, name: storage}
  causes: [workload/crash-loop, workload/frequent-restarts, logs/recent-crash]
  references:
  - {title: "The fix: csi-operator#381", url: "https://github.com/openshift/csi-operator/pull/381"}
  examples:
    match:
      text: "failed to get Azure Cloud Provider, error: open /etc/azure/azurestackcloud.json: no such file or directory"
      objects: |
        {apiVersion: config.openshift.io/v1, kind: Infrastructure, metadata: {name: cluster, creationTimestamp: "2026-03-04T08:00:00Z"},
          status: {platformStatus: {type: Azure, azure: {cloudName: AzureStackCloud}}}}
    noMatch:
      text: "failed to get Azure Cloud Provider, error: open /etc/azure/azurestackcloud.json: no such file or directory"
      objects: |
        {apiVersion: config.openshift.io/v1, kind: Infrastructure, metadata: {name: cluster, creationTimestamp: "2026-03-04T08:00:00Z"},
          status: {platformStatus: {type: Azure, azure: {cloudName: AzurePublicCloud}}}}

- id: bug/azure-disk-driver-cannot-remove-taint
  title: The Azure Disk CSI driver tries to remove a node taint, but has no permission to do so
  pastTitle: The Azure Disk CSI driver tried to remove a node taint, but had no permission to do so
  severity: info
  bug:
    id: OCPBUGS-54180
    fixedIn:
    - {release: 4.18.9, id: OCPBUGS-54383}
    - {release: 4.19.0}
  match:
  - log: {namespace: openshift-cluster-csi-drivers, pod: "azure-disk-*", container: csi-driver}
    literals: attempting to remove node taint(s)
    regexp: forbidden
  explanation: >-
    When it starts, the driver tries to remove the taint disk.csi.azure.com/agent-not-ready, which OpenShift does not support. The errors
    are harmless unless a node was given that taint.
  causes: [logs/error-flood]
  references:
  - {title: "The fix: csi-operator#374", url: "https://github.com/openshift/csi-operator/pull/374"}
  examples:
    match: '"Unexpected failure when attempting to remove node taint(s)" err="nodes \"worker-0\" is forbidden"'
    noMatch: '"Unexpected failure when attempting to remove node taint(s)" err="context canceled"'

- id: bug/azure-disk-snapshot-times-out
  title: Snapshots of large Azure disks fail because the driver waits only ten minutes for them
  pastTitle: Snapshots of large Azure disks failed because the driver waited only ten minutes for them
  severity: warning
  bug:
    id: OCPBUGS-78012
    fixedIn:
    - {release: 4.21.9}
  platforms: [Azure]
  match:
  - object:
      kind: [VolumeSnapshot.snapshot.storage.k8s.io, VolumeSnapshotContent.snapshot.storage.k8s.io]
      cel: object.status.error.message.contains('timeout waiting for snapshot(')
      evidence: status.error.message
    literals: waitForSnapshotReady
  - event: {}
    literals: timeout waiting for snapshot(
  - log: {namespace: openshift-cluster-csi-drivers, pod: "azure-disk-*", container: [csi-driver, csi-snapshotter]}
    literals: timeout waiting for snapshot(
  explanation: >-
    Azure copies a snapshot of an Ultra or Premium SSD v2 disk in the background. For a large disk, that takes longer than the fixed time
    limit of the driver.
  causes: [resource/failing, logs/error-flood]
  references:
  - {title: "The fix: azure-disk-csi-driver#126", url: "https://github.com/openshift/azure-disk-csi-driver/pull/126"}
  examples:
    match: waitForSnapshotReady(0b1f6471, demo-rg, snapshot-42a7) failed with timeout waiting for snapshot(snapshot-42a7) under rg(demo-rg)
    noMatch: waitForSnapshotReady(0b1f6471, demo-rg, snapshot-42a7) failed with context canceled

- id: bug/hyperdisk-resize-keeps-iops
  title: A small Hyperdisk volume cannot grow because the driver does not raise its IOPS
  pastTitle: A small Hyperdisk volume could not grow because the driver did not raise its IOPS
  severity: warning
  bug:
    id: OCPBUGS-62116
    fixedIn:
    - {release: 4.19.22}
    - {release: 4.20.8, id: OCPBUGS-62117}
  platforms: [GCP]
  match:
  - event: {kind: PersistentVolumeClaim}
    literals: Requested provisioned IOPS cannot be smaller than
    regexp: resize|clon
    while: any
  - condition: {kind: PersistentVolumeClaim, type: ControllerResizeError, status: "True"}
    literals: Requested provisioned IOPS cannot be smaller than
  - log: {namespace: openshift-cluster-csi-drivers, pod: "gcp-pd-*", container: [csi-driver, csi-resizer]}
    literals: Requested provisioned IOPS cannot be smaller than
    regexp: resize
  explanation: A larger Hyperdisk has a higher minimum of provisioned IOPS. The driver changes only the size, so GCP rejects the request.
  causes: [storage/pvc-resize-failed, storage/pvc-pending, logs/error-flood]
  references:
  - {title: "The fix: gcp-pd-csi-driver#82", url: "https://github.com/openshift/gcp-pd-csi-driver/pull/82"}
  examples:
    match: 'ControllerExpandVolume failed to resize disk: failed to resize zonal volume Key{"pvc-5e695099", zone: "us-east4-b"}: googleapi: Error 400: Requested provisioned IOPS cannot be smaller than 3000., badRequest'
    noMatch: 'ControllerExpandVolume failed to resize disk: failed to resize zonal volume Key{"pvc-5e695099", zone: "us-east4-b"}: googleapi: Error 400: Disk size cannot be larger than 65536 GB., badRequest'

- id: bug/resizer-forgets-new-claim
  title: A claim that was enlarged just after it was created is not resized
  pastTitle: A claim that was enlarged just after it was created was not resized
  severity: info
  confidence: suspected
  bug:
    id: OCPBUGS-61546
    fixedIn:
    - {release: 4.16.50, id: OCPBUGS-62465}
    - {release: 4.17.42, id: OCPBUGS-62466}
    - {release: 4.18.26, id: OCPBUGS-62467}
    - {release: 4.19.16, id: OCPBUGS-62468}
    - {release: 4.20.0}
  versions: ">=4.14.0"
  match:
  - log: {namespace: openshift-cluster-csi-drivers, container: csi-resizer}
    literals: PV bound to PVC not found
  explanation: If the resizer does not know the new PersistentVolume yet, it drops the request and does not try again until its next full pass.
  causes: [storage/pvc-resize-failed]
  references:
  - {title: "The fix: csi-external-resizer#174", url: "https://github.com/openshift/csi-external-resizer/pull/174"}
  examples:
    match: '"PV bound to PVC not found" PV="pvc-5e695099" PVC="shop/data"'
    noMatch: '"PV bound to PVC is not created yet" PVC="shop/data"'

- id: bug/vsphere-problem-detector-ignores-proxy
  title: The vSphere problem detector cannot reach vCenter because it does not use the cluster proxy
  pastTitle: The vSphere problem detector could not reach vCenter because it did not use the cluster proxy
  severity: warning
  confidence: suspected
  bug:
    id: OCPBUGS-28879
    fixedIn:
    - {release: 4.15.14, id: OCPBUGS-33466}
    - {release: 4.16.0}
  versions: ">=4.14.0"
  platforms: [VSphere]
  match:
  - log: {namespace: openshift-cluster-storage-operator, container: vsphere-problem-detector-operator}
    literals: "failed to connect to "
    regexp: failed to connect to .*dial tcp
    unless: proxyconnect
  corroborate:
  - object:
      kind: Proxy.config.openshift.io
      cel: object.status.httpsProxy != ''
      evidence: status.httpsProxy
    literals: httpsProxy
  explanation: The storage operator does not pass the proxy settings to the problem detector, which therefore connects to vCenter directly.
  affects:
  - {kind: ClusterOperator, name: storage}
  causes: [storage/vsphere-vcenter-connection, logs/error-flood]
  references:
  - {title: "The fix: cluster-storage-operator#471", url: "https://github.com/openshift/cluster-storage-operator/pull/471"}
  examples:
    match:
      text: 'failed to connect to vcenter.example.com: Post "https://vcenter.example.com/sdk": dial tcp 192.0.2.20:443: i/o timeout'
      objects: |
        {apiVersion: config.openshift.io/v1, kind: Proxy, metadata: {name: cluster, creationTimestamp: "2026-03-04T08:00:00Z"},
          status: {httpsProxy: "http://proxy.example.com:3128"}}
    noMatch:
      text: 'failed to connect to vcenter.example.com: Post "https://vcenter.example.com/sdk": dial tcp 192.0.2.20:443: i/o timeout'
      objects: |
        {apiVersion: config.openshift.io/v1, kind: Proxy, metadata: {name: cluster, creationTimestamp: "2026-03-04T08:00:00Z"},
          status: {httpsProxy: ""}}

- id: bug/vsphere-problem-detector-demands-cluster-privileges
  title: The vSphere problem detector demands privileges on the compute cluster that a custom resource pool makes unnecessary
  pastTitle: The vSphere problem detector demanded privileges on the compute cluster that a custom resource pool made unnecessary
  severity: warning
  confidence: suspected
  bug:
    id: OCPBUGS-63598
    fixedIn:
    - {release: 4.21.1}
  versions: ">=4.14.0"
  platforms: [VSphere]
  match:
  - event: {namespace: openshift-cluster-storage-operator}
    literals: missing privileges for compute cluster
  - log: {namespace: openshift-cluster-storage-operator, container: vsphere-problem-detector-operator}
    literals: missing privileges for compute cluster
  corroborate:
  - object:
      kind: Infrastructure
      cel: object.spec.platformSpec.vsphere.failureDomains.exists(d, d.topology.resourcePool.matches('/Resources/.'))
      evidence: spec.platformSpec.vsphere.failureDomains
    literals: resourcePool
  explanation: >-
    With an existing resource pool, read-only access to the compute cluster is enough. The problem detector recognizes such a pool only in
    the older INI format of the cloud configuration.
  causes: [storage/vsphere-prerequisites]
  references:
  - {title: "The fix: vsphere-problem-detector#196", url: "https://github.com/openshift/vsphere-problem-detector/pull/196"}
  examples:
    match:
      text: "missing privileges for compute cluster c1: Resource.AssignVMToPool"
      objects: |
        {apiVersion: config.openshift.io/v1, kind: Infrastructure, metadata: {name: cluster, creationTimestamp: "2026-03-04T08:00:00Z"},
          spec: {platformSpec: {vsphere: {failureDomains: [{topology: {resourcePool: /dc1/host/c1/Resources/ocp}}]}}},
          status: {platformStatus: {type: VSphere}}}
    noMatch:
      text: "missing privileges for compute cluster c1: Resource.AssignVMToPool"
      objects: |
        {apiVersion: config.openshift.io/v1, kind: Infrastructure, metadata: {name: cluster, creationTimestamp: "2026-03-04T08:00:00Z"},
          spec: {platformSpec: {vsphere: {failureDomains: [{topology: {resourcePool: /dc1/host/c1/Resources}}]}}},
          status: {platformStatus: {type: VSphere}}}

- id: bug/cinder-operator-panics-on-zones
  title: The Cinder CSI driver operator crashes because the cloud has more compute zones than volume zones
  pastTitle: The Cinder CSI driver operator crashed because the cloud had more compute zones than volume zones
  severity: critical
  bug:
    id: OCPBUGS-34870
    fixedIn:
    - {release: 4.14.31, id: OCPBUGS-35337}
    - {release: 4.15.19, id: OCPBUGS-34927}
    - {release: 4.16.0, id: OCPBUGS-34882}
  versions: ">=4.14.29 <4.15.0 || >=4.15.15"
  match:
  - log: {namespace: openshift-cluster-csi-drivers, pod: "openstack-cinder-csi-driver-operator-*"}
    literals: config.enableTopologyFeature
  explanation: >-
    The operator compares the two lists of availability zones item by item, and panics at the end of the shorter one. Cinder volumes can
    then not be provisioned or deleted.
  affects:
  - {kind: ClusterOperator, name: storage}
  causes: [workload/crash-loop, workload/frequent-restarts, logs/recent-crash]
  references:
  - {title: "The fix: openstack-cinder-csi-driver-operator#173", url: "https://github.com/openshift/openstack-cinder-csi-driver-operator/pull/173"}
  examples:
    match: github.com/openshift/openstack-cinder-csi-driver-operator/pkg/controllers/config.enableTopologyFeature()
    noMatch: github.com/openshift/openstack-cinder-csi-driver-operator/pkg/controllers/config.getCloudInfo()

- id: bug/azure-disk-taint-stays-on-node
  title: The Azure Disk CSI driver cannot remove its startup taint from {{subjects|nodes}}
  severity: warning
  bug:
    id: OCPBUGS-54180
    fixedIn:
    - {release: 4.18.9, id: OCPBUGS-54383}
    - {release: 4.19.0}
  match:
  - object:
      kind: Node
      cel: object.spec.taints.exists(t, t.key == "disk.csi.azure.com/agent-not-ready")
      evidence: spec.taints
    literals: disk.csi.azure.com/agent-not-ready
  corroborate:
  - log: {namespace: openshift-cluster-csi-drivers, pod: "azure-disk-*", container: csi-driver}
    literals: ["isAllocatableSet: failed to get CSINode", attempting to remove node taint(s)]
    regexp: forbidden
    window: "720h"
  explanation: >-
    The driver tries to remove the taint disk.csi.azure.com/agent-not-ready when it starts, but OpenShift does not give it the permissions
    for that. Pods that do not tolerate the taint cannot run on these nodes. OpenShift does not support this taint, and the fix only stops
    the attempts.
  remedy: Remove the taint from the nodes, and from the MachineSet that adds it.
  causes: [workload/pod-unschedulable-placement, logs/error-flood]
  references:
  - {title: "The fix: csi-operator#374", url: "https://github.com/openshift/csi-operator/pull/374"}
  examples:
    match:
      with: 'isAllocatableSet: failed to get CSINode for worker-0: csinodes.storage.k8s.io "worker-0" is forbidden'
      objects: |
        {apiVersion: v1, kind: Node, metadata: {name: worker-0, creationTimestamp: "2026-03-04T08:00:00Z"},
          spec: {taints: [{key: disk.csi.azure.com/agent-not-ready, effect: NoExecute}]}}
    noMatch:
      with: 'isAllocatableSet: failed to get CSINode for worker-0: csinodes.storage.k8s.io "worker-0" is forbidden'
      objects: |
        {apiVersion: v1, kind: Node, metadata: {name: worker-0, creationTimestamp: "2026-03-04T08:00:00Z"}, spec: {}}

- id: bug/azure-file-snapshot-deletes-share
  title: Deleting a snapshot of an Azure File volume would delete the volume itself
  severity: warning
  role: risk
  bug:
    id: OCPBUGS-62911
    fixedIn:
    - {release: 4.19.18}
  versions: ">=4.19.0"
  match:
  - object:
      kind: VolumeSnapshotContent.snapshot.storage.k8s.io
      cel: object.spec.driver == "file.csi.azure.com" && object.spec.deletionPolicy == "Delete"
      evidence: spec.driver
    literals: file.csi.azure.com
  explanation: When a VolumeSnapshot is deleted, the Azure File CSI driver deletes the file share from which it was taken, with all its data.
  caution: Until the cluster has the fix, do not delete these VolumeSnapshots, and do not let a backup tool delete them.
  references:
  - {title: OpenShift 4.19 release notes, url: "https://github.com/openshift/lightspeed-rag-content/blob/05480d994e5cdc638389da51ef1f7a8cd05e701d/ocp-product-docs-plaintext/4.19/release_notes/ocp-4-19-release-notes.txt"}
  examples:
    match:
      objects: |
        {apiVersion: snapshot.storage.k8s.io/v1, kind: VolumeSnapshotContent, metadata: {name: snapcontent-1, creationTimestamp: "2026-03-04T08:00:00Z"},
          spec: {driver: file.csi.azure.com, deletionPolicy: Delete}}
    noMatch:
      objects: |
        {apiVersion: snapshot.storage.k8s.io/v1, kind: VolumeSnapshotContent, metadata: {name: snapcontent-1, creationTimestamp: "2026-03-04T08:00:00Z"},
          spec: {driver: disk.csi.azure.com, deletionPolicy: Delete}}

- id: bug/vsan-file-volumes-cannot-be-mounted
  title: Nodes cannot mount NFS volumes from older versions of vSAN File Services
  pastTitle: Nodes could not mount NFS volumes from older versions of vSAN File Services
  severity: critical
  confidence: suspected
  bug:
    id: OCPBUGS-55978
    fixedIn:
    - {release: 4.19.3}
  versions: ">=4.19.0"
  platforms: [VSphere]
  match:
  - event: {kind: Pod, reason: FailedMount}
    literals: "mount failed: exit status"
    regexp: "-t nfs4 "
    unless: [timed out, access denied, Connection refused, No route to host, No such file or directory, Failed to resolve]
  explanation: >-
    The NFS client in the kernel of this release does not work with vSAN File Services before 8.0 P05. This bug applies only if the volume
    comes from such a server.
  remedy: Update VMware ESXi and vSAN to 8.0 P05 or later.
  causes: [storage/volume-mount-failed]
  references:
  - {title: OpenShift 4.19 release notes, url: "https://github.com/openshift/lightspeed-rag-content/blob/05480d994e5cdc638389da51ef1f7a8cd05e701d/ocp-product-docs-plaintext/4.19/release_notes/ocp-4-19-release-notes.txt"}
  examples:
    match: 'MountVolume.SetUp failed for volume "pvc-1" : mount failed: exit status 32 Mounting command: mount Mounting arguments: -t nfs4 files.example.com:/share /mnt'
    noMatch: 'MountVolume.SetUp failed for volume "pvc-1" : mount failed: exit status 32 Mounting command: mount Mounting arguments: -t nfs4 files.example.com:/share /mnt Output: mount.nfs4: Connection timed out'

- id: bug/vsphere-csi-operator-logs-yaml-error
  title: The vSphere CSI driver operator logs a YAML error for a valid configuration
  pastTitle: The vSphere CSI driver operator logged a YAML error for a valid configuration
  severity: info
  role: hint
  bug:
    id: OCPBUGS-38368
    fixedIn:
    - {release: 4.17.3, id: OCPBUGS-42327}
    - {release: 4.18.0}
  match:
  - log: {namespace: openshift-cluster-csi-drivers, container: vmware-vsphere-csi-driver-operator}
    literals: "Unmarshal failed: yaml"
    count: 3
  explanation: >-
    The operator first tries to read the cloud configuration as YAML, and logs an error even when it then reads it as an INI file. This
    error is harmless.
  causes: [logs/error-flood]
  references:
  - {title: "The fix: vmware-vsphere-csi-driver-operator#259", url: "https://github.com/openshift/vmware-vsphere-csi-driver-operator/pull/259"}
  examples:
    match: "Unmarshal failed: yaml: unmarshal errors:"
    noMatch: "ReadConfigINI failed: no Virtual Center hosts defined"
