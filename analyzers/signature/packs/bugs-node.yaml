# Known bugs of the kubelet, the container runtimes and the services of a node.
# The releases come from OpenShift's release notes (July 2026), its declared update risks, and the fixes that the signatures link.
version: 1
signatures:
- id: bug/kubelet-start-waits-for-restorecon
  title: The kubelet on {{node|a node}} times out before it starts
  pastTitle: The kubelet on {{node|a node}} timed out before it started
  severity: critical
  bug:
    id: OCPBUGS-54384
    fixedIn: [{release: 4.18.13, id: OCPBUGS-54765}, {release: 4.19.0}]
  versions: ">=4.16.0"
  match:
  - journal: {unit: kubelet}
    literals: start-pre operation timed out
    while: unhealthy
  per: node
  explanation: >-
    Before the kubelet starts, restorecon relabels all of /var/lib/kubelet, including the volumes of pods. With many files or a stale NFS
    mount, systemd stops it before it has finished, and the kubelet never runs.
  causes: &nodeDown [node/not-ready, node/status-unknown, host/unit-failed, logs/node-fatal-error]
  references:
  - {title: machine-config-operator pull request 4978, url: "https://github.com/openshift/machine-config-operator/pull/4978"}
  - {title: Update risk KubeletStartFailingFromRestoreconTimeout, url: "https://github.com/openshift/cincinnati-graph-data/blob/731d04247cc1/blocked-edges/4.18.12-KubeletStartFailingFromRestoreconTimeout.yaml"}
  examples:
    match: "kubelet.service: start-pre operation timed out. Terminating."
    noMatch: "kubelet.service: Main process exited, code=exited, status=1/FAILURE"

- id: bug/tuned-one-shot-blocks-kubelet
  title: The kubelet on {{node|a node}} does not start because a service that it depends on failed
  pastTitle: The kubelet on {{node|a node}} did not start because a service that it depended on failed
  severity: critical
  confidence: suspected
  bug:
    id: OCPBUGS-62940
    fixedIn:
    - {release: 4.17.44, id: OCPBUGS-63504}
    - {release: 4.18.28, id: OCPBUGS-63450}
    - {release: 4.19.18, id: OCPBUGS-63418}
    - {release: 4.20.2, id: OCPBUGS-63334}
    - {release: 4.21.0}
  versions: ">=4.15.0"
  match:
  - journal: {unit: kubelet}
    literals: Dependency failed for Kubernetes Kubelet
    while: unhealthy
  corroborate:
  - object:
      kind: PerformanceProfile.performance.openshift.io
      cel: has(object.spec.cpu)
      evidence: spec.cpu
  per: node
  explanation: >-
    On a node with a performance profile, the kubelet requires ocp-tuned-one-shot.service. That service can fail if the node reboots during an
    update, when its unit file and its image are from different releases.
  remedy: Check on the node whether ocp-tuned-one-shot.service is the service that failed.
  causes: *nodeDown
  references:
  - {title: cluster-node-tuning-operator pull request 1418, url: "https://github.com/openshift/cluster-node-tuning-operator/pull/1418"}
  - {title: OpenShift 4.18 release notes, url: "https://github.com/openshift/lightspeed-rag-content/blob/05480d994e5c/ocp-product-docs-plaintext/4.18/release_notes/ocp-4-18-release-notes.txt"}
  examples:
    match:
      text: Dependency failed for Kubernetes Kubelet.
      objects: >-
        {apiVersion: performance.openshift.io/v2, kind: PerformanceProfile, metadata: {name: low-latency}, spec: {cpu: {reserved: 0-3,
        isolated: 4-31}}}
    noMatch: Dependency failed for Kubernetes Kubelet.

- id: bug/aws-node-name-ends-with-dot
  title: A node cannot register because its name ends with a dot
  pastTitle: A node could not register because its name ended with a dot
  severity: critical
  bug:
    id: OCPBUGS-45306
    fixedIn:
    - {release: 4.15.42, id: OCPBUGS-46034}
    - {release: 4.16.28, id: OCPBUGS-45974}
    - {release: 4.17.9, id: OCPBUGS-45918}
    - {release: 4.18.0, id: OCPBUGS-45889}
  platforms: [AWS]
  match:
  - journal: {unit: kubelet}
    literals: Unable to register node with API server
    regexp: Node \\?"[^"\\]+\.\\?" is invalid
  explanation: >-
    The domain name in the DHCP option set of the VPC ends with a dot. The kubelet uses the host name unchanged as the name of its node, and
    the API server rejects that name.
  causesAnywhere: [machine/provisioned-no-node]
  references:
  - {title: machine-config-operator pull request 4744, url: "https://github.com/openshift/machine-config-operator/pull/4744"}
  - {title: OpenShift 4.16 release notes, url: "https://github.com/openshift/lightspeed-rag-content/blob/05480d994e5c/ocp-product-docs-plaintext/4.16/release_notes/ocp-4-16-release-notes.txt"}
  examples:
    match: '"Unable to register node with API server" err="Node \"ip-10-0-1-7.example.com.\" is invalid: metadata.name: Invalid value: \"ip-10-0-1-7.example.com.\""'
    noMatch: '"Unable to register node with API server" err="Unauthorized" node="ip-10-0-1-7.example.com"'

- id: bug/kubelet-lacks-ecr-credentials
  title: The kubelet does not use the node's IAM role to pull images from Amazon ECR
  pastTitle: The kubelet did not use the node's IAM role to pull images from Amazon ECR
  severity: warning
  confidence: suspected
  bug:
    id: OCPBUGS-25662
    fixedIn: [{release: 4.14.11, id: OCPBUGS-27759}, {release: 4.15.0, id: OCPBUGS-27486}]
  versions: ">=4.14.0"
  platforms: [AWS]
  match:
  - event: {reason: Failed, kind: Pod}
    literals: authentication required
    regexp: \.dkr\.ecr\.
  - container: {reason: [ErrImagePull, ImagePullBackOff, ImageInspectError]}
    literals: authentication required
    regexp: \.dkr\.ecr\.
  explanation: >-
    The code that obtained ECR credentials was removed from the kubelet in 4.14, and its replacement was not installed. Images from ECR can be
    pulled only with a pull secret. An expired pull secret gives the same error.
  causes: &imagePull [image/pull-short-name-ambiguous, image/pull-unauthorized, image/pull-registry-unreachable, workload/image-pull, common/image]
  references:
  - {title: machine-config-operator pull request 4134, url: "https://github.com/openshift/machine-config-operator/pull/4134"}
  - {title: Update risk AWSECRLegacyCredProvider, url: "https://github.com/openshift/cincinnati-graph-data/blob/731d04247cc1/blocked-edges/4.14.10-AWSECRLegacyCredProvider.yaml"}
  examples:
    match: 'Failed to pull image "123456789012.dkr.ecr.us-east-1.amazonaws.com/shop/web:1.4": reading manifest 1.4 in 123456789012.dkr.ecr.us-east-1.amazonaws.com/shop/web: authentication required'
    noMatch: 'Failed to pull image "quay.io/shop/web:1.4": reading manifest 1.4 in quay.io/shop/web: authentication required'

- id: bug/crio-enforces-short-names
  title: CRI-O refuses images whose names have no registry
  pastTitle: CRI-O refused images whose names had no registry
  severity: warning
  bug:
    id: OCPBUGS-75916
    fixedIn: [{release: 4.21.2, id: OCPBUGS-76356}, {release: 4.22.0}]
  versions: ">=4.21.0"
  match:
  - event: {reason: Failed, kind: Pod}
    literals: short name mode is enforcing
  - container: {reason: [ErrImagePull, ImagePullBackOff, ImageInspectError]}
    literals: short name mode is enforcing
  explanation: >-
    CRI-O rejects an image name without a registry when several registries could provide it. Earlier releases tried each of them, so workloads
    that ran before the update no longer start.
  remedy: Give the full name of the image, with its registry, in the workload.
  causes: *imagePull
  references:
  - {title: machine-config-operator pull request 5636, url: "https://github.com/openshift/machine-config-operator/pull/5636"}
  - {title: Update risk ShortNameImageReferences, url: "https://github.com/openshift/cincinnati-graph-data/blob/731d04247cc1/blocked-edges/4.21.1-ShortNameImageReferences.yaml"}
  examples:
    match: short name mode is enforcing, but image name nginx:1.27 returns ambiguous list
    noMatch: "reading manifest 1.27 in docker.io/library/nginx: manifest unknown"

- id: bug/crio-cancels-slow-pulls
  title: CRI-O cancels image pulls that make no progress for 10 seconds
  pastTitle: CRI-O canceled image pulls that made no progress for 10 seconds
  severity: warning
  confidence: suspected
  bug:
    id: OCPBUGS-54662
    fixedIn:
    - {release: 4.16.42, id: OCPBUGS-54665}
    - {release: 4.17.32, id: OCPBUGS-54664}
    - {release: 4.18.14, id: OCPBUGS-54663}
    - {release: 4.19.0}
  versions: ">=4.16.0"
  match:
  - journal: {unit: crio}
    literals: for image pull progress updates
    regexp: up to 10s
    count: 2
  - event: {reason: Failed, kind: Pod}
    literals: context canceled
    regexp: (copying|reading|writing|storing) .*context canceled
  - container: {reason: [ErrImagePull, ImagePullBackOff, ImageInspectError]}
    literals: context canceled
    regexp: (copying|reading|writing|storing) .*context canceled
  explanation: >-
    A proxy that scans downloads can hold back a large layer for longer than CRI-O waits. CRI-O then cancels the pull and starts it again, so
    the image never arrives.
  causes: *imagePull
  references:
  - {title: cri-o commit 9f7a25870bcc, url: "https://github.com/cri-o/cri-o/commit/9f7a25870bcc"}
  - {title: OpenShift 4.16 release notes, url: "https://github.com/openshift/lightspeed-rag-content/blob/05480d994e5c/ocp-product-docs-plaintext/4.16/release_notes/ocp-4-16-release-notes.txt"}
  examples:
    match:
    - level=warning msg="Timed out on waiting up to 10s for image pull progress updates"
    - 'Failed to pull image "quay.io/shop/web:1.4": rpc error: code = Canceled desc = copying system image from manifest list: copying config: context canceled'
    noMatch: 'Failed to pull image "quay.io/shop/web:1.4": pinging container registry quay.io: i/o timeout'

- id: bug/crio-never-finishes-stopping
  title: CRI-O does not notice that the process of a terminating pod has ended
  severity: warning
  confidence: suspected
  bug:
    id: OCPBUGS-55485
    fixedIn: [{release: 4.16.45, id: OCPBUGS-58509}, {release: 4.20.0}]
  versions: ">=4.16.0"
  match:
  - object:
      kind: Pod
      cel: object.status.phase == "Running" && now - timestamp(object.metadata.deletionTimestamp) > duration("10m")
      evidence: metadata.deletionTimestamp
    literals: deletionTimestamp
  corroborate:
  - journal: {unit: [crio, kubelet]}
    literals: container process not found
    minutes: 3
  - event: {reason: [Unhealthy, FailedKillPod], kind: Pod}
    literals: container process not found
    count: 3
  explanation: >-
    If a process is blocked in the kernel while its container is stopped, for example during a storage outage, CRI-O can deadlock. The pod
    stays in the Terminating state after the process has ended, and a StatefulSet cannot replace it.
  causes: [workload/pod-stuck-terminating, node/process-uninterruptible]
  references:
  - {title: cri-o pull request 9331, url: "https://github.com/cri-o/cri-o/pull/9331"}
  - {title: OpenShift 4.16 release notes, url: "https://github.com/openshift/lightspeed-rag-content/blob/05480d994e5c/ocp-product-docs-plaintext/4.16/release_notes/ocp-4-16-release-notes.txt"}
  examples:
    match:
      objects: >-
        {apiVersion: v1, kind: Pod, metadata: {name: db-0, namespace: shop, deletionTimestamp: "2026-03-04T11:00:00Z"}, status: {phase:
        Running}}
      with: 'level=error msg="Killing container 3f2a9c failed: container process not found"'
    noMatch:
      objects: >-
        {apiVersion: v1, kind: Pod, metadata: {name: db-0, namespace: shop, deletionTimestamp: "2026-03-04T11:00:00Z"}, status: {phase:
        Running}}

- id: bug/crun-hangs-on-closed-terminal
  title: crun cannot stop a container after a terminal session in it was disconnected
  pastTitle: crun could not stop a container after a terminal session in it was disconnected
  severity: warning
  confidence: suspected
  bug:
    id: OCPBUGS-45632
    fixedIn: [{release: 4.15.45, id: OCPBUGS-48751}, {release: 4.16.33, id: OCPBUGS-48564}]
  match:
  - event: {reason: FailedKillPod, kind: Pod}
    literals: DeadlineExceeded
  corroborate:
  - object:
      kind: ContainerRuntimeConfig.machineconfiguration.openshift.io
      cel: object.spec.containerRuntimeConfig.defaultRuntime == "crun"
      evidence: spec.containerRuntimeConfig.defaultRuntime
  explanation: >-
    When the client of an oc exec or oc rsh session stops reading, crun blocks while it writes to the terminal. The container cannot be
    stopped, and its pod stays in the Terminating state.
  causes: [workload/pod-stuck-terminating]
  references:
  - {title: crun commit 8b972be9be23, url: "https://github.com/containers/crun/commit/8b972be9be23"}
  - {title: OpenShift 4.15 release notes, url: "https://github.com/openshift/lightspeed-rag-content/blob/ada01abd1906/ocp-product-docs-plaintext/4.15/release_notes/ocp-4-15-release-notes.txt"}
  examples:
    match:
      text: 'error killing pod: failed to "KillContainer" for "web" with KillContainerError: "rpc error: code = DeadlineExceeded desc = context deadline exceeded"'
      objects: >-
        {apiVersion: machineconfiguration.openshift.io/v1, kind: ContainerRuntimeConfig, metadata: {name: runtime}, spec:
        {containerRuntimeConfig: {defaultRuntime: crun}}}
    noMatch:
      text: 'error killing pod: failed to "KillContainer" for "web" with KillContainerError: "rpc error: code = DeadlineExceeded desc = context deadline exceeded"'
      objects: >-
        {apiVersion: machineconfiguration.openshift.io/v1, kind: ContainerRuntimeConfig, metadata: {name: runtime}, spec:
        {containerRuntimeConfig: {defaultRuntime: runc}}}

- id: bug/runc-fails-with-shared-processes
  title: runc cannot start pods that set shareProcessNamespace
  severity: warning
  bug:
    id: OCPBUGS-65976
    fixedIn:
    - {release: 4.14.60, id: OCPBUGS-65980}
    - {release: 4.16.54, id: OCPBUGS-65978}
    - {release: 4.17.45, id: OCPBUGS-65977}
    - {release: 4.18.30}
    - {release: 4.19.21, id: OCPBUGS-66347}
    - {release: 4.20.8, id: OCPBUGS-66348}
  versions: ">=4.14.59 <4.15.0 || >=4.16.53 <4.17.0 || >=4.17.44 <4.18.0 || >=4.18.29 <4.19.0 || >=4.19.19 <4.20.0 || >=4.20.4"
  match:
  - object:
      kind: Pod
      cel: object.spec.shareProcessNamespace && object.status.phase == "Pending"
      evidence: spec.shareProcessNamespace
    literals: shareProcessNamespace
  corroborate:
  - event: {reason: [FailedCreatePodSandBox, Failed], kind: Pod}
    literals: [container create failed, runc create failed]
    unless: [executable file, no such file or directory]
  - container: {reason: CreateContainerError}
    literals: [container create failed, runc create failed]
    unless: [executable file, no such file or directory]
  explanation: >-
    A regression in runc 1.2 keeps it from creating the containers of some pods whose containers share one process namespace. Pods without
    that setting are not affected.
  causes: &containerStart [workload/container-start-failed, workload/container-config-error, workload/crash-loop, workload/pod-pending]
  references:
  - {title: Update risk RuncShareProcessNamespace, url: "https://github.com/openshift/cincinnati-graph-data/blob/731d04247cc1/blocked-edges/4.20.6-RuncShareProcessNamespace.yaml"}
  - {title: OpenShift 4.18 release notes, url: "https://github.com/openshift/lightspeed-rag-content/blob/05480d994e5c/ocp-product-docs-plaintext/4.18/release_notes/ocp-4-18-release-notes.txt"}
  examples:
    match:
      objects: "{apiVersion: v1, kind: Pod, metadata: {name: web-1, namespace: shop}, spec: {shareProcessNamespace: true}, status: {phase: Pending}}"
      with: "Failed to create pod sandbox: rpc error: code = Unknown desc = container create failed: runc create failed: unable to start container process: error during container init: error closing exec fds: get handle to /proc/thread-self/fd: unsafe procfs detected"
    noMatch:
      objects: "{apiVersion: v1, kind: Pod, metadata: {name: web-1, namespace: shop}, spec: {shareProcessNamespace: false}, status: {phase: Pending}}"
      with: "Failed to create pod sandbox: rpc error: code = Unknown desc = container create failed: runc create failed: unable to start container process: error during container init: error closing exec fds: get handle to /proc/thread-self/fd: unsafe procfs detected"

- id: bug/crun-conflicts-with-nvidia-hook
  title: Containers that use NVIDIA GPUs cannot be created with crun 1.23
  pastTitle: Containers that used NVIDIA GPUs could not be created with crun 1.23
  severity: warning
  bug:
    id: OCPBUGS-60663
    fixedIn: [{release: 4.18.24}]
  versions: ">=4.18.22"
  match:
  - container: {reason: [CreateContainerError, RunContainerError]}
    literals: [nvidia-container-runtime-hook, failed to add device rules]
  - event: {reason: Failed, kind: Pod}
    literals: [nvidia-container-runtime-hook, failed to add device rules]
  explanation: >-
    The NVIDIA container toolkit is denied permission to replace the eBPF program with which crun controls access to devices. Its hook fails,
    so the pods of the GPU Operator and GPU workloads do not start.
  actions:
  - text: On each GPU node, set no-cgroups = true in /var/usrlocal/nvidia/toolkit/.config/nvidia-container-runtime/config.toml.
    risks: [changes-platform]
  causes: *containerStart
  references:
  - {title: OpenShift 4.18 release notes, url: "https://github.com/openshift/lightspeed-rag-content/blob/05480d994e5c/ocp-product-docs-plaintext/4.18/release_notes/ocp-4-18-release-notes.txt"}
  - {title: Update risk CrunConflictsWithNVIDIA, url: "https://github.com/openshift/cincinnati-graph-data/blob/731d04247cc1/blocked-edges/4.18.23-CrunConflictsWithNVIDIA.yaml"}
  examples:
    match: "container create failed: error executing hook `/usr/local/nvidia/toolkit/nvidia-container-runtime-hook` (exit code: 1)"
    noMatch: "container create failed: error executing hook `/usr/libexec/oci/hooks.d/audit` (exit code: 1)"

- id: bug/crun-runs-hooks-on-read-only-root
  title: GPU containers with a read-only root file system cannot be created
  pastTitle: GPU containers with a read-only root file system could not be created
  severity: warning
  bug:
    id: OCPBUGS-66249
    fixedIn: [{release: 4.18.33}]
  match:
  - container: {reason: [CreateContainerError, RunContainerError]}
    literals: error executing hook
    regexp: nvidia-(cdi-hook|ctk)
  - event: {reason: Failed, kind: Pod}
    literals: error executing hook
    regexp: nvidia-(cdi-hook|ctk)
  corroborate:
  - object:
      kind: Pod
      cel: >-
        object.status.phase == "Pending" && object.spec.containers.exists(c, has(c.securityContext.readOnlyRootFilesystem) &&
        c.securityContext.readOnlyRootFilesystem)
      evidence: status.phase
    literals: readOnlyRootFilesystem
  explanation: >-
    crun makes the root file system read-only before it runs the hooks of the NVIDIA container toolkit, which have to write to it. Only
    containers that set readOnlyRootFilesystem are affected.
  causes: *containerStart
  references:
  - {title: crun commit 6607eb2f8734, url: "https://github.com/containers/crun/commit/6607eb2f8734"}
  - {title: crun issue 1924, url: "https://github.com/containers/crun/issues/1924"}
  - {title: OpenShift 4.18 release notes, url: "https://github.com/openshift/lightspeed-rag-content/blob/05480d994e5c/ocp-product-docs-plaintext/4.18/release_notes/ocp-4-18-release-notes.txt"}
  examples:
    match:
      text: "container create failed: error executing hook `/usr/local/nvidia/toolkit/nvidia-cdi-hook` (exit code: 1)"
      objects: >-
        {apiVersion: v1, kind: Pod, metadata: {name: model-1, namespace: ai}, spec: {containers: [{name: model, securityContext:
        {readOnlyRootFilesystem: true}}]}, status: {phase: Pending}}
    noMatch:
      text: "container create failed: error executing hook `/usr/local/nvidia/toolkit/nvidia-cdi-hook` (exit code: 1)"
      objects: >-
        {apiVersion: v1, kind: Pod, metadata: {name: model-1, namespace: ai}, spec: {containers: [{name: model, securityContext:
        {readOnlyRootFilesystem: false}}]}, status: {phase: Pending}}

- id: bug/numa-exporter-denied-by-selinux
  title: The exporter of the NUMA Resources Operator crashes after a change to the SELinux policy
  severity: warning
  confidence: suspected
  bug:
    id: OCPBUGS-45639
    fixedIn: [{release: 4.16.27, id: OCPBUGS-45983}, {release: 4.17.9}]
  versions: ">=4.16.25 <4.17.0 || >=4.17.7"
  match:
  - object:
      kind: Pod
      cel: >-
        object.status.containerStatuses.exists(c, c.name == "resource-topology-exporter" && has(c.state.waiting) && c.state.waiting.reason ==
        "CrashLoopBackOff")
      evidence: status.containerStatuses.name=resource-topology-exporter.state.waiting.reason
    literals: resource-topology-exporter
  explanation: >-
    The SELinux policy of this release keeps the resource topology exporter from running. The NUMA-aware scheduler then has no current data
    about the nodes.
  causes: *containerStart
  references:
  - {title: Update risk NUMAResourcesOperatorCrashLoopBackOff, url: "https://github.com/openshift/cincinnati-graph-data/blob/731d04247cc1/blocked-edges/4.17.8-NUMAResourcesOperatorCrashLoopBackOff.yaml"}
  examples:
    match:
      objects: >-
        {apiVersion: v1, kind: Pod, metadata: {name: numaresourcesoperator-worker-x7k2p, namespace: openshift-numaresources}, status:
        {containerStatuses: [{name: resource-topology-exporter, state: {waiting: {reason: CrashLoopBackOff}}}]}}
    noMatch:
      objects: >-
        {apiVersion: v1, kind: Pod, metadata: {name: numaresourcesoperator-worker-x7k2p, namespace: openshift-numaresources}, status:
        {containerStatuses: [{name: resource-topology-exporter, state: {running: {}}}]}}

- id: bug/old-systemd-rejects-resolv-prepender
  title: A node with an old boot image cannot run the service that configures DNS
  pastTitle: A node with an old boot image could not run the service that configures DNS
  severity: critical
  bug:
    id: OCPBUGS-38012
    fixedIn: [{release: 4.15.38, id: OCPBUGS-42110}, {release: 4.16.20, id: OCPBUGS-42109}, {release: 4.17.3, id: OCPBUGS-42108}, {release: 4.18.0}]
  match:
  - journal: {unit: on-prem-resolv-prepender}
    literals: Restart= setting other than no
    optional: true
  explanation: >-
    on-prem-resolv-prepender.service uses a restart setting that the systemd of old boot images does not accept. A new node that boots such an
    image does not join the cluster.
  causes: [host/unit-failed]
  causesAnywhere: &nodeMissing [machine/provisioned-no-node]
  references:
  - {title: machine-config-operator pull request 4621, url: "https://github.com/openshift/machine-config-operator/pull/4621"}
  - {title: OpenShift 4.16 release notes, url: "https://github.com/openshift/lightspeed-rag-content/blob/05480d994e5c/ocp-product-docs-plaintext/4.16/release_notes/ocp-4-16-release-notes.txt"}
  examples:
    match: "on-prem-resolv-prepender.service: Service has Restart= setting other than no, which isn't allowed for Type=oneshot services. Refusing."
    noMatch: "on-prem-resolv-prepender.service: Deactivated successfully."

- id: bug/old-systemd-rejects-hostname-service
  title: A node with an old boot image cannot run the service that sets the host name
  pastTitle: A node with an old boot image could not run the service that sets the host name
  severity: critical
  bug:
    id: OCPBUGS-42324
    fixedIn: [{release: 4.16.32, id: OCPBUGS-43765}, {release: 4.17.4, id: OCPBUGS-42577}, {release: 4.18.0}]
  match:
  - journal: {unit: afterburn-hostname}
    literals: Restart= setting other than no
    optional: true
  explanation: >-
    afterburn-hostname.service uses a restart setting that the systemd of old boot images does not accept. A new node that boots such an image
    does not join the cluster.
  causes: [host/unit-failed]
  causesAnywhere: *nodeMissing
  references:
  - {title: machine-config-operator pull request 4660, url: "https://github.com/openshift/machine-config-operator/pull/4660"}
  - {title: OpenShift 4.17 release notes, url: "https://github.com/openshift/lightspeed-rag-content/blob/05480d994e5c/ocp-product-docs-plaintext/4.17/release_notes/ocp-4-17-release-notes.txt"}
  examples:
    match: "afterburn-hostname.service: Service has Restart= setting other than no, which isn't allowed for Type=oneshot services. Refusing."
    noMatch: "afterburn-hostname.service: Deactivated successfully."

- id: bug/crio-miscalculates-schema-1-digest
  title: CRI-O cannot find an image that it has pulled, as happens with images in the old schema 1 format
  pastTitle: CRI-O could not find an image that it had pulled, as happens with images in the old schema 1 format
  severity: critical
  confidence: suspected
  bug:
    id: OCPBUGS-42844
    fixedIn:
    - {release: 4.18.13, id: OCPBUGS-55435}
    - {release: 4.19.0}
  versions: ">=4.18.0"
  match:
  - container: {reason: CreateContainerError}
    literals: does not resolve to an image ID
    regexp: '\][^"@]+@sha256:[0-9a-f]{64}" does not resolve to an image ID'
  - event: {kind: Pod, reason: Failed}
    literals: does not resolve to an image ID
    regexp: '\][^"@]+@sha256:[0-9a-f]{64}" does not resolve to an image ID'
  explanation: >-
    CRI-O calculates the wrong digest for an image whose manifest has schema version 1. The pull succeeds, but the container cannot be
    created. Images in newer formats are not affected.
  causes: [workload/container-start-failed, workload/container-config-error]
  references:
  - {title: "The fix: cri-o#9161", url: "https://github.com/cri-o/cri-o/pull/9161"}
  examples:
    match: 'reference "[overlay@/var/lib/containers/storage+/run/containers/storage]quay.io/shop/web@sha256:5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e" does not resolve to an image ID: identifier is not an image'
    noMatch: 'reference "[overlay@/var/lib/containers/storage+/run/containers/storage]quay.io/shop/web:1" does not resolve to an image ID: identifier is not an image'

- id: bug/driver-toolkit-has-other-kernel
  title: Drivers cannot be built because the Driver Toolkit has a different kernel from the nodes
  severity: critical
  confidence: suspected
  bug:
    id: OCPBUGS-78529
    fixedIn:
    - {release: 4.16.59}
  versions: ">=4.16.58"
  match:
  - object:
      kind: Pod
      cel: >-
        object.spec.containers.exists(c, c.name.contains("driver-toolkit")) && object.status.containerStatuses.exists(c, !c.ready &&
        c.restartCount > 0)
      evidence: status.containerStatuses
    literals: driver-toolkit
  explanation: >-
    In this release, the kernel packages in the Driver Toolkit image do not match the kernel of the nodes. Operators that build a kernel
    module with it, such as a GPU driver, fail.
  causes: [workload/crash-loop, workload/frequent-restarts, logs/recent-crash]
  references:
  - {title: OpenShift 4.16 release notes, url: "https://github.com/openshift/lightspeed-rag-content/blob/05480d994e5cdc638389da51ef1f7a8cd05e701d/ocp-product-docs-plaintext/4.16/release_notes/ocp-4-16-release-notes.txt"}
  examples:
    match:
      objects: |
        {apiVersion: v1, kind: Pod, metadata: {name: gpu-driver-x7k2q, namespace: gpu, creationTimestamp: "2026-03-04T08:00:00Z"},
          spec: {containers: [{name: driver-toolkit}]},
          status: {phase: Running, containerStatuses: [{name: driver-toolkit, restartCount: 3, ready: false}]}}
    noMatch:
      objects: |
        {apiVersion: v1, kind: Pod, metadata: {name: gpu-driver-x7k2q, namespace: gpu, creationTimestamp: "2026-03-04T08:00:00Z"},
          spec: {containers: [{name: driver-toolkit}]},
          status: {phase: Running, containerStatuses: [{name: driver-toolkit, restartCount: 3, ready: true}]}}
