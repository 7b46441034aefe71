# Known bugs of the Node Tuning Operator and of performance profiles.
# The releases come from OpenShift's release notes (July 2026), its declared update risks, and the fixes that the signatures link.
version: 1
signatures:
- id: bug/tuned-sets-rps-mask-twice
  title: A performance profile is reported as degraded because it sets net.core.rps_default_mask twice
  severity: warning
  bug:
    id: OCPBUGS-24638
    fixedIn: [{release: 4.15.0, id: OCPBUGS-25092}]
  versions: ">=4.14.0"
  match:
  - condition: {kind: Profile.tuned.openshift.io, type: Degraded, status: "True"}
    literals: net.core.rps_default_mask
  explanation: >-
    The performance profile sets this value both through TuneD and in /etc/sysctl.d. TuneD reports the duplicate, and the operator takes that
    for a failure. The value itself is applied.
  affects: &nodeTuning [{kind: ClusterOperator, name: node-tuning}]
  causes: &tuning [resource/failing, operator/degraded, operator/stuck-progressing]
  references:
  - {title: cluster-node-tuning-operator pull request 869, url: "https://github.com/openshift/cluster-node-tuning-operator/pull/869"}
  - {title: OpenShift 4.15 release notes, url: "https://github.com/openshift/lightspeed-rag-content/blob/ada01abd1906/ocp-product-docs-plaintext/4.15/release_notes/ocp-4-15-release-notes.txt"}
  examples:
    match: "TuneD daemon issued one or more error message(s) during profile application. TuneD stderr: net.core.rps_default_mask"
    noMatch: "TuneD daemon issued one or more error message(s) during profile application. TuneD stderr: vm.swappiness"

- id: bug/tuned-sets-sysctls-missing-in-real-time-kernel
  title: A performance profile sets parameters that the real-time kernel does not have
  severity: warning
  bug:
    id: OCPBUGS-23167
    fixedIn: [{release: 4.16.0}]
  match:
  - condition: {kind: Profile.tuned.openshift.io, type: Degraded, status: "True"}
    literals: [net.core.busy_read, net.core.busy_poll, kernel.numa_balancing]
    regexp: the parameter does not exist
  explanation: >-
    The generated TuneD profile sets net.core.busy_read, net.core.busy_poll and kernel.numa_balancing. The real-time kernel has none of them,
    so the profile is reported as degraded.
  affects: *nodeTuning
  causes: *tuning
  references:
  - {title: cluster-node-tuning-operator pull request 984, url: "https://github.com/openshift/cluster-node-tuning-operator/pull/984"}
  - {title: OpenShift 4.16 release notes, url: "https://github.com/openshift/lightspeed-rag-content/blob/05480d994e5c/ocp-product-docs-plaintext/4.16/release_notes/ocp-4-16-release-notes.txt"}
  examples:
    match: "TuneD daemon issued one or more error message(s) during profile application. TuneD stderr: Failed to read sysctl parameter 'net.core.busy_read', the parameter does not exist"
    noMatch: "TuneD daemon issued one or more error message(s) during profile application. TuneD stderr: Failed to read sysctl parameter 'net.core.busy', the parameter does not exist"

- id: bug/tuned-does-not-recognize-ampere
  title: A performance profile is not applied to ARM nodes of an unrecognized CPU vendor
  pastTitle: A performance profile was not applied to ARM nodes of an unrecognized CPU vendor
  severity: warning
  bug:
    id: OCPBUGS-52352
    fixedIn: [{release: 4.18.5, id: OCPBUGS-52484}, {release: 4.19.0}]
  match:
  - condition: {kind: Profile.tuned.openshift.io, type: Degraded, status: "True"}
    literals: openshift-node-performance--aarch64
  - log: {namespace: openshift-cluster-node-tuning-operator, container: tuned}
    literals: openshift-node-performance--aarch64
  explanation: >-
    The generated TuneD profile includes another one that is named after the CPU vendor. Ampere processors report a vendor that it does not
    expect, so TuneD looks for a profile that does not exist.
  affects: *nodeTuning
  causes: *tuning
  references:
  - {title: cluster-node-tuning-operator pull request 1303, url: "https://github.com/openshift/cluster-node-tuning-operator/pull/1303"}
  - {title: OpenShift 4.18 release notes, url: "https://github.com/openshift/lightspeed-rag-content/blob/05480d994e5c/ocp-product-docs-plaintext/4.18/release_notes/ocp-4-18-release-notes.txt"}
  examples:
    match: "TuneD daemon issued one or more error message(s) during profile application. TuneD stderr: Cannot find profile 'openshift-node-performance--aarch64-low-latency'"
    noMatch: "TuneD daemon issued one or more error message(s) during profile application. TuneD stderr: Cannot find profile 'openshift-node-performance-low-latency'"

- id: bug/long-cpu-list-drops-kernel-arguments
  title: The list of isolated CPUs in {{object|a PerformanceProfile}} is too long for the kernel command line
  severity: warning
  confidence: suspected
  bug:
    id: OCPBUGS-45264
    fixedIn: [{release: 4.16.28, id: OCPBUGS-46074}, {release: 4.17.9, id: OCPBUGS-45627}, {release: 4.18.0, id: OCPBUGS-45472}]
  match:
  - object:
      kind: PerformanceProfile.performance.openshift.io
      cel: size(object.spec.cpu.isolated) > 500
      evidence: spec.cpu.isolated
  explanation: >-
    The operator copies the list into several kernel arguments exactly as it is written. With hundreds of single CPU numbers, the arguments
    are not applied, and no error is reported.
  causesAnywhere: [mco/kernel-arguments-missing]
  references:
  - {title: cluster-node-tuning-operator pull request 1238, url: "https://github.com/openshift/cluster-node-tuning-operator/pull/1238"}
  - {title: OpenShift 4.18 release notes, url: "https://github.com/openshift/lightspeed-rag-content/blob/05480d994e5c/ocp-product-docs-plaintext/4.18/release_notes/ocp-4-18-release-notes.txt"}
  examples:
    match:
      objects: >-
        {apiVersion: performance.openshift.io/v2, kind: PerformanceProfile, metadata: {name: low-latency}, spec: {cpu: {isolated: "100, 101,
        102, 103, 104, 105, 106, 107, 108, 109, 110, 111, 112, 113, 114, 115, 116, 117, 118, 119, 120, 121, 122, 123, 124, 125, 126, 127, 128,
        129, 130, 131, 132, 133, 134, 135, 136, 137, 138, 139, 140, 141, 142, 143, 144, 145, 146, 147, 148, 149, 150, 151, 152, 153, 154, 155,
        156, 157, 158, 159, 160, 161, 162, 163, 164, 165, 166, 167, 168, 169, 170, 171, 172, 173, 174, 175, 176, 177, 178, 179, 180, 181, 182,
        183, 184, 185, 186, 187, 188, 189, 190, 191, 192, 193, 194, 195, 196, 197, 198, 199, 200, 201, 202, 203, 204, 205, 206, 207, 208,
        209"}}}
    noMatch:
      objects: "{apiVersion: performance.openshift.io/v2, kind: PerformanceProfile, metadata: {name: low-latency}, spec: {cpu: {isolated: 4-511}}}"

- id: bug/cpu-mask-wrong-above-256-cpus
  title: The CPU masks of {{object|a PerformanceProfile}} are wrong for CPU numbers above 255
  severity: warning
  confidence: suspected
  bug:
    id: OCPBUGS-36431
    fixedIn: [{release: 4.16.15, id: OCPBUGS-39377}, {release: 4.17.0, id: OCPBUGS-39164}]
  match:
  - object:
      kind: PerformanceProfile.performance.openshift.io
      cel: object.spec.cpu.reserved.matches("25[6-9]|2[6-9][0-9]|[3-9][0-9]{2}|[0-9]{4}")
      evidence: spec.cpu.reserved
  explanation: >-
    The operator computes the masks for interrupts and network processing correctly only for the first 256 CPUs. With higher reserved CPUs,
    the isolation can be incomplete, and systemd units on the node can fail.
  references:
  - {title: cluster-node-tuning-operator pull request 1131, url: "https://github.com/openshift/cluster-node-tuning-operator/pull/1131"}
  - {title: OpenShift 4.16 release notes, url: "https://github.com/openshift/lightspeed-rag-content/blob/05480d994e5c/ocp-product-docs-plaintext/4.16/release_notes/ocp-4-16-release-notes.txt"}
  examples:
    match:
      objects: >-
        {apiVersion: performance.openshift.io/v2, kind: PerformanceProfile, metadata: {name: low-latency}, spec: {cpu: {reserved:
        "0-3,256-259"}}}
    noMatch:
      objects: >-
        {apiVersion: performance.openshift.io/v2, kind: PerformanceProfile, metadata: {name: low-latency}, spec: {cpu: {reserved:
        "0-3,128-131"}}}

- id: bug/invalid-cpu-set-crashes-webhook
  title: An invalid CPU set in a PerformanceProfile crashes the validating webhook
  pastTitle: An invalid CPU set in a PerformanceProfile crashed the validating webhook
  severity: warning
  bug:
    id: OCPBUGS-45346
    fixedIn: [{release: 4.16.29, id: OCPBUGS-47678}, {release: 4.17.11, id: OCPBUGS-45964}, {release: 4.18.0, id: OCPBUGS-45616}]
  match:
  - log: {namespace: openshift-cluster-node-tuning-operator, container: cluster-node-tuning-operator}
    literals: (*PerformanceProfile).validateCPUs(
  explanation: The webhook goes on after it has failed to parse a field of spec.cpu, and panics. The user gets no message that names the invalid value.
  remedy: Correct the CPU sets under spec.cpu of the PerformanceProfile.
  causes: [logs/recent-crash]
  references:
  - {title: cluster-node-tuning-operator pull request 1264, url: "https://github.com/openshift/cluster-node-tuning-operator/pull/1264"}
  - {title: OpenShift 4.18 release notes, url: "https://github.com/openshift/lightspeed-rag-content/blob/05480d994e5c/ocp-product-docs-plaintext/4.18/release_notes/ocp-4-18-release-notes.txt"}
  examples:
    match: github.com/openshift/cluster-node-tuning-operator/pkg/apis/performanceprofile/v2.(*PerformanceProfile).validateCPUs(0xc000a1c000)
    noMatch: Reconciling PerformanceProfile

- id: bug/negated-interface-name-ignored
  title: A performance profile does not exclude the network interface that it names with an exclamation mark
  severity: warning
  bug:
    id: OCPBUGS-33929
    fixedIn: [{release: 4.15.19}]
  match:
  - object:
      kind: Tuned.tuned.openshift.io
      cel: object.spec.profile.exists(p, p.data.contains("^INTERFACE=(?!!"))
      evidence: metadata.name
    literals: (?!!
  explanation: >-
    The operator doubles the exclamation mark in the generated TuneD profile. The rule then matches every interface, so the queues of the
    excluded one are reduced too.
  references:
  - {title: cluster-node-tuning-operator pull request 1066, url: "https://github.com/openshift/cluster-node-tuning-operator/pull/1066"}
  - {title: OpenShift 4.15 release notes, url: "https://github.com/openshift/lightspeed-rag-content/blob/ada01abd1906/ocp-product-docs-plaintext/4.15/release_notes/ocp-4-15-release-notes.txt"}
  examples:
    match:
      objects: >-
        {apiVersion: tuned.openshift.io/v1, kind: Tuned, metadata: {name: openshift-node-performance-low-latency, namespace:
        openshift-cluster-node-tuning-operator}, spec: {profile: [{name: performance, data: "devices_udev_regex=^INTERFACE=(?!!ens0)"}]}}
    noMatch:
      objects: >-
        {apiVersion: tuned.openshift.io/v1, kind: Tuned, metadata: {name: openshift-node-performance-low-latency, namespace:
        openshift-cluster-node-tuning-operator}, spec: {profile: [{name: performance, data: "devices_udev_regex=^INTERFACE=(?!ens0)"}]}}

- id: bug/tuning-operator-times-out-listing-csvs
  title: The Node Tuning Operator crashes while it lists all ClusterServiceVersions
  pastTitle: The Node Tuning Operator crashed while it listed all ClusterServiceVersions
  severity: warning
  confidence: suspected
  bug:
    id: OCPBUGS-14241
    fixedIn: [{release: 4.15.0}]
  match:
  - log: {namespace: openshift-cluster-node-tuning-operator, container: cluster-node-tuning-operator}
    literals: unable to remove Performance addons OLM operator
    regexp: time allotted|timeout|timed out|stream error
  explanation: >-
    At startup, the operator lists the ClusterServiceVersions of all namespaces in one request. On a cluster with very many of them, the
    request times out and the operator exits.
  causes: [workload/crash-loop, logs/recent-crash]
  references:
  - {title: OpenShift 4.15 release notes, url: "https://github.com/openshift/lightspeed-rag-content/blob/ada01abd1906/ocp-product-docs-plaintext/4.15/release_notes/ocp-4-15-release-notes.txt"}
  examples:
    match: "unable to remove Performance addons OLM operator: the server was unable to return a response in the time allotted, but may still be processing the request"
    noMatch: "unable to remove Performance addons OLM operator: dial tcp 172.30.0.1:443: connect: connection refused"
