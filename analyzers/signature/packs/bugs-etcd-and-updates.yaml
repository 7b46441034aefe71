# Known bugs of etcd and of cluster updates.
# The releases come from OpenShift's release notes (July 2026), its declared update risks, and the fixes that the signatures link.
version: 1
signatures:
- id: bug/etcd-health-checks-run-in-turn
  title: The etcd operator reports every member as unhealthy after the check of one slow member used up the time limit
  severity: critical
  confidence: suspected
  bug:
    id: OCPBUGS-36301
    fixedIn:
    - {release: 4.16.6, id: OCPBUGS-36489}
    - {release: 4.17.0}
  versions: ">=4.14.0"
  match:
  - condition: {kind: ClusterOperator, name: etcd, type: [Degraded, Progressing], status: "True"}
    literals: "0 of 3 members are available"
  - condition: {kind: ClusterOperator, name: etcd, type: Available, status: "False"}
    literals: "0 of 3 members are available"
  corroborate:
  - log: {namespace: openshift-etcd-operator, container: etcd-operator}
    literals: "health check failed: context deadline exceeded"
  - log: {namespace: openshift-etcd-operator, container: etcd-operator}
    literals: timeout waiting for member
  explanation: >-
    The operator checks the members one after another within one time limit. After one slow member, the remaining checks fail at once. The
    API server stored this report, so etcd still had a quorum.
  affects:
  - {kind: ClusterOperator, name: etcd}
  causes: [etcd/member-unhealthy]
  causedBy: [etcd/operator-cannot-connect, etcd/no-leader, etcd/slow-fsync]
  references:
  - {title: "The fix: cluster-etcd-operator#1290", url: "https://github.com/openshift/cluster-etcd-operator/pull/1290"}
  examples:
    match:
      text: "EtcdMembersDegraded: 0 of 3 members are available, master-0 is unhealthy, master-1 is unhealthy, master-2 is unhealthy"
      with: "health check failed: context deadline exceeded"
    noMatch:
      text: "EtcdMembersDegraded: 2 of 3 members are available, master-0 is unhealthy"
      with: "health check failed: context deadline exceeded"

- id: bug/etcd-health-checks-share-timeout
  title: The etcd operator reports every member as unhealthy when only one of them times out
  severity: critical
  confidence: suspected
  bug:
    id: OCPBUGS-60941
    fixedIn:
    - {release: 4.19.16}
    - {release: 4.20.0}
  versions: ">=4.16.6"
  match:
  - condition: {kind: ClusterOperator, name: etcd, type: [Degraded, Progressing], status: "True"}
    literals: "0 of 3 members are available"
  - condition: {kind: ClusterOperator, name: etcd, type: Available, status: "False"}
    literals: "0 of 3 members are available"
  corroborate:
  - log: {namespace: openshift-etcd-operator, container: etcd-operator}
    literals: "health check failed: context deadline exceeded"
  explanation: >-
    The health checks of all members share one time limit, so a member that does not answer makes the other checks fail too. The API server
    stored this report, so etcd still had a quorum.
  affects:
  - {kind: ClusterOperator, name: etcd}
  causes: [etcd/member-unhealthy]
  causedBy: [etcd/operator-cannot-connect, etcd/no-leader, etcd/slow-fsync]
  references:
  - {title: "The fix: cluster-etcd-operator#1474", url: "https://github.com/openshift/cluster-etcd-operator/pull/1474"}
  examples:
    match:
      text: "EtcdMembersDegraded: 0 of 3 members are available, master-0 is unhealthy, master-1 is unhealthy, master-2 is unhealthy"
      with: "health check failed: context deadline exceeded"
    noMatch:
      text: "EtcdMembersDegraded: 2 of 3 members are available, master-0 is unhealthy"
      with: "health check failed: context deadline exceeded"

- id: bug/etcd-operator-misses-its-namespace
  title: The etcd operator wrongly reports that the openshift-etcd namespace does not exist
  pastTitle: The etcd operator wrongly reported that the openshift-etcd namespace did not exist
  severity: warning
  bug:
    id: OCPBUGS-44570
    fixedIn:
    - {release: 4.19.11, id: OCPBUGS-59802}
    - {release: 4.20.0}
  versions: ">=4.14.0"
  match:
  - condition: {kind: ClusterOperator, name: etcd, type: [Degraded, Progressing], status: "True"}
    literals: failed to get openshift-etcd namespace
    regexp: not found
  - condition: {kind: ClusterOperator, name: etcd, type: Available, status: "False"}
    literals: failed to get openshift-etcd namespace
    regexp: not found
  - event: {namespace: openshift-etcd-operator}
    literals: failed to get openshift-etcd namespace
    regexp: not found
  - log: {namespace: openshift-etcd-operator, container: etcd-operator}
    literals: failed to get openshift-etcd namespace
    regexp: not found
    count: 5
  explanation: >-
    After an outage of the API server, the operator reads from a cache that it has not filled yet. The namespace exists, and the message
    stops by itself.
  affects:
  - {kind: ClusterOperator, name: etcd}
  causes: [logs/error-flood]
  references:
  - {title: "The fix: cluster-etcd-operator#1454", url: "https://github.com/openshift/cluster-etcd-operator/pull/1454"}
  examples:
    match: 'failed to get openshift-etcd namespace: namespace "openshift-etcd" not found'
    noMatch: "failed to get openshift-etcd namespace: context deadline exceeded"

- id: bug/etcd-operator-panics-on-late-health-check
  title: The etcd operator crashes when a member answers a health check too late
  pastTitle: The etcd operator crashed when a member answered a health check too late
  severity: warning
  bug:
    id: OCPBUGS-27959
    fixedIn:
    - {release: 4.16.0}
  match:
  - log: {namespace: openshift-etcd-operator, container: etcd-operator}
    literals: "panic: send on closed channel"
  corroborate:
  - log: {namespace: openshift-etcd-operator, container: etcd-operator}
    literals: etcdcli.getMemberHealth
  explanation: The operator stops waiting for a health check after 30 seconds, and panics if the answer arrives later.
  affects:
  - {kind: ClusterOperator, name: etcd}
  causes: [workload/crash-loop, workload/frequent-restarts, logs/recent-crash]
  references:
  - {title: "The fix: cluster-etcd-operator#1190", url: "https://github.com/openshift/cluster-etcd-operator/pull/1190"}
  examples:
    match:
      text: "panic: send on closed channel"
      with: github.com/openshift/cluster-etcd-operator/pkg/etcdcli.getMemberHealth.func1()
    noMatch:
      text: "panic: send on closed channel"
      with: k8s.io/client-go/tools/cache.(*processorListener).add()

- id: bug/etcd-certificate-for-other-node-address
  title: The API server connects to etcd at an address of the single node that etcd's certificate does not list
  pastTitle: The API server connected to etcd at an address of the single node that etcd's certificate did not list
  severity: critical
  confidence: suspected
  bug:
    id: OCPBUGS-55404
    fixedIn:
    - {release: 4.18.24, id: OCPBUGS-59992}
    - {release: 4.19.10, id: OCPBUGS-59285}
    - {release: 4.20.0}
  versions: ">=4.14.0"
  match:
  - log: {namespace: [openshift-kube-apiserver, openshift-apiserver, openshift-oauth-apiserver]}
    literals: "x509: certificate is valid for"
    regexp: ":2379"
    count: 3
  corroborate:
  - object:
      kind: Infrastructure
      cel: object.status.controlPlaneTopology == 'SingleReplica'
      evidence: status.controlPlaneTopology
    literals: SingleReplica
  explanation: >-
    If the node's primary interface has several IP addresses, the installation can choose one for the certificate of etcd and another for
    its endpoint. A later change of the node's address gives the same error.
  affects:
  - {kind: ClusterOperator, name: kube-apiserver}
  causes: [workload/crash-loop, workload/frequent-restarts, logs/recent-crash, certificate/name-mismatch, apiserver/static-pod-crashlooping]
  references:
  - {title: "The fix: cluster-etcd-operator#1458", url: "https://github.com/openshift/cluster-etcd-operator/pull/1458"}
  examples:
    match:
      text: 'grpc: addrConn.createTransport failed to connect to {Addr: "192.0.2.11:2379"}. Err: connection error: desc = "transport: authentication handshake failed: tls: failed to verify certificate: x509: certificate is valid for 127.0.0.1, 192.0.2.10, ::1, not 192.0.2.11"'
      objects: |
        {apiVersion: config.openshift.io/v1, kind: Infrastructure, metadata: {name: cluster, creationTimestamp: "2026-03-04T08:00:00Z"},
          status: {controlPlaneTopology: SingleReplica}}
    noMatch:
      text: 'grpc: addrConn.createTransport failed to connect to {Addr: "192.0.2.11:2379"}. Err: connection error: desc = "transport: authentication handshake failed: tls: failed to verify certificate: x509: certificate is valid for 127.0.0.1, 192.0.2.10, ::1, not 192.0.2.11"'
      objects: |
        {apiVersion: config.openshift.io/v1, kind: Infrastructure, metadata: {name: cluster, creationTimestamp: "2026-03-04T08:00:00Z"},
          status: {controlPlaneTopology: HighlyAvailable}}

- id: bug/etcd-stale-learner-members
  title: An etcd member cannot start after the update because its stored membership lists too many learners
  pastTitle: An etcd member could not start after the update because its stored membership listed too many learners
  severity: critical
  bug:
    id: OCPBUGS-63473
    fixedIn:
    - {release: 4.20.4, id: OCPBUGS-63474}
    - {release: 4.21.1}
  versions: ">=4.19.0"
  match:
  - log: {namespace: openshift-etcd, container: etcd}
    literals: too many learner members in cluster
    regexp: panic|fatal
  explanation: >-
    etcd 3.5 can record the promotion of a learner in only one of its two stores. etcd 3.6 reads the other store, finds members that are
    still marked as learners, and exits.
  affects:
  - {kind: ClusterOperator, name: etcd}
  causes: [workload/crash-loop, workload/frequent-restarts, logs/recent-crash, etcd/member-unhealthy, apiserver/static-pod-crashlooping, apiserver/static-pod-rollout-stuck]
  causesAnywhere: [etcd/member-unhealthy, etcd/peer-unreachable]
  references:
  - {title: "The fix: etcd#347", url: "https://github.com/openshift/etcd/pull/347"}
  examples:
    match: '{"level":"fatal","caller":"etcdmain/etcd.go:204","msg":"discovery failed","error":"membership: too many learner members in cluster"}'
    noMatch: '{"level":"warn","msg":"failed to add member","error":"membership: too many learner members in cluster"}'

- id: bug/control-plane-cpu-alert-on-single-node
  title: The alert HighOverallControlPlaneCPU applies the limit for three control-plane nodes to a single node
  severity: info
  confidence: suspected
  bug:
    id: OCPBUGS-35831
    fixedIn:
    - {release: 4.15.22, id: OCPBUGS-35832}
    - {release: 4.16.3}
    - {release: 4.17.0, id: OCPBUGS-35833}
  versions: ">=4.14.0"
  match:
  - alert: {name: HighOverallControlPlaneCPU}
  corroborate:
  - object:
      kind: Infrastructure
      cel: object.status.controlPlaneTopology == 'SingleReplica'
      evidence: status.controlPlaneTopology
    literals: SingleReplica
  explanation: >-
    The alert keeps room for the loss of one of three control-plane nodes, which does not apply to a single-node cluster. A node that is
    really overloaded fires the same alert.
  causes: [monitoring/alert-firing]
  references:
  - {title: "The fix: cluster-kube-apiserver-operator#1706", url: "https://github.com/openshift/cluster-kube-apiserver-operator/pull/1706"}
  examples:
    match:
      text: Given three control plane nodes, the overall CPU utilization may only be about 2/3 of all available capacity.
      objects: |
        {apiVersion: config.openshift.io/v1, kind: Infrastructure, metadata: {name: cluster, creationTimestamp: "2026-03-04T08:00:00Z"},
          status: {controlPlaneTopology: SingleReplica}}
    noMatch:
      text: Given three control plane nodes, the overall CPU utilization may only be about 2/3 of all available capacity.
      objects: |
        {apiVersion: config.openshift.io/v1, kind: Infrastructure, metadata: {name: cluster, creationTimestamp: "2026-03-04T08:00:00Z"},
          status: {controlPlaneTopology: HighlyAvailable}}

- id: bug/update-pod-under-custom-scc
  title: The release cannot be downloaded because the pod that extracts it runs under a custom SCC
  severity: critical
  bug:
    id: OCPBUGS-31462
    fixedIn:
    - {release: 4.15.49, id: OCPBUGS-50591}
    - {release: 4.16.38, id: OCPBUGS-50590}
    - {release: 4.17.21, id: OCPBUGS-50589}
    - {release: 4.18.0, id: OCPBUGS-46410}
  versions: ">=4.12.0"
  match:
  - object:
      kind: Pod
      namespace: openshift-cluster-version
      name: version-*
      cel: >-
        !(object.metadata.annotations['openshift.io/scc'] in ['privileged', 'node-exporter', 'hostaccess']) && (object.status.phase ==
        'Failed' || object.status.initContainerStatuses.exists(c, c.restartCount > 0 && !c.ready))
      evidence: [metadata, annotations, openshift.io/scc]
    literals: openshift.io/scc
  explanation: >-
    The cluster version operator does not request an SCC for the pod that copies a release onto the node. A custom SCC can be chosen
    instead, and its restrictions, such as a read-only root file system, make the copy fail.
  causes: [workload/crash-loop, workload/frequent-restarts, logs/recent-crash, apiserver/platform-pod-under-foreign-scc, workload/pod-failed, workload/job-failed]
  causesAnywhere: [cluster-version/cvo-payload-download-failed, cluster-version/release-not-accepted]
  references:
  - {title: "The fix: cluster-version-operator#1152", url: "https://github.com/openshift/cluster-version-operator/pull/1152"}
  examples:
    match:
      objects: |
        {apiVersion: v1, kind: Pod, metadata: {name: version-4.17.20-x7k2p, namespace: openshift-cluster-version, creationTimestamp: "2026-03-04T08:00:00Z", annotations: {openshift.io/scc: storage-agent}},
          status: {phase: Failed}}
    noMatch:
      objects: |
        {apiVersion: v1, kind: Pod, metadata: {name: version-4.17.20-x7k2p, namespace: openshift-cluster-version, creationTimestamp: "2026-03-04T08:00:00Z", annotations: {openshift.io/scc: node-exporter}},
          status: {phase: Failed}}

- id: bug/multi-architecture-cluster-offered-no-updates
  title: A multi-architecture cluster is offered only the release that it already runs
  severity: warning
  bug:
    id: OCPBUGS-57646
    fixedIn:
    - {release: 4.18.37, id: OCPBUGS-70182}
    - {release: 4.19.24, id: OCPBUGS-70181}
    - {release: 4.20.11, id: OCPBUGS-70180}
    - {release: 4.21.1}
  match:
  - object:
      kind: ClusterVersion
      cel: >-
        object.spec.desiredUpdate.architecture == 'Multi' && object.status.availableUpdates.map(u, u.version) ==
        [object.status.desired.version] && object.status.conditions.exists(c, c.type == 'ReleaseAccepted' &&
        c.message.matches('(?i)architecture=.multi'))
      evidence: spec.desiredUpdate.architecture
    literals: Multi
  explanation: >-
    While spec.desiredUpdate.architecture is Multi, the cluster version operator takes the cluster for one that has yet to move to the
    multi-architecture release. It therefore lists no later release.
  causes: [cluster-version/no-upgrade-edge]
  references:
  - {title: "The fix: cluster-version-operator#1327", url: "https://github.com/openshift/cluster-version-operator/pull/1327"}
  examples:
    match:
      objects: |
        apiVersion: config.openshift.io/v1
        kind: ClusterVersion
        metadata: {name: version, creationTimestamp: "2026-03-04T08:00:00Z"}
        spec: {desiredUpdate: {architecture: Multi}}
        status:
          desired: {version: "4.19.20"}
          availableUpdates: [{version: "4.19.20"}]
          conditions: [{type: ReleaseAccepted, status: "True", message: 'Payload loaded version="4.19.20" image="quay.io/openshift-release-dev/ocp-release:4.19.20-multi" architecture="Multi"'}]
    noMatch:
      objects: |
        apiVersion: config.openshift.io/v1
        kind: ClusterVersion
        metadata: {name: version, creationTimestamp: "2026-03-04T08:00:00Z"}
        spec: {desiredUpdate: {architecture: Multi}}
        status:
          desired: {version: "4.19.20"}
          availableUpdates: [{version: "4.19.21"}]
          conditions: [{type: ReleaseAccepted, status: "True", message: 'Payload loaded version="4.19.20" image="quay.io/openshift-release-dev/ocp-release:4.19.20-multi" architecture="Multi"'}]

- id: bug/installed-with-channel-that-lacks-release
  title: The cluster is offered no updates because its release is not in the channel stable-4.16
  severity: warning
  confidence: suspected
  bug:
    id: OCPBUGS-73879
    fixedIn:
    - {release: 4.16.56}
  versions: ">=4.16.0"
  match:
  - condition: {kind: ClusterVersion, type: RetrievedUpdates, status: "False", reason: VersionNotFound}
    literals: not found in the "stable-4.16" channel
  explanation: >-
    The installer sets the channel stable-4.16, but the late releases of 4.16 are published in the Extended Update Support channel. The fix
    changes only the channel of new clusters.
  remedy: If the subscription includes Extended Update Support, change the channel to eus-4.16.
  causes: [cluster-version/cvo-update-service-unreachable, cluster-version/update-service-misconfigured]
  references:
  - {title: OpenShift 4.16 release notes, url: "https://github.com/openshift/lightspeed-rag-content/blob/05480d994e5cdc638389da51ef1f7a8cd05e701d/ocp-product-docs-plaintext/4.16/release_notes/ocp-4-16-release-notes.txt"}
  examples:
    match: 'Unable to retrieve available updates: currently reconciling cluster version 4.16.55 not found in the "stable-4.16" channel'
    noMatch: 'Unable to retrieve available updates: currently reconciling cluster version 4.16.55 not found in the "stable-4.18" channel'
