# Known bugs of OLM v1.
# The releases come from OpenShift's release notes (July 2026), its declared update risks, and the fixes that the signatures link.
version: 1
signatures:
- id: bug/olm-v1-cannot-unpack-extended-attributes
  title: OLM v1 cannot unpack an image whose files have restricted extended attributes
  pastTitle: OLM v1 could not unpack an image whose files had restricted extended attributes
  severity: critical
  bug:
    id: OCPBUGS-52173
    fixedIn:
    - {release: 4.18.4}
  versions: ">=4.18.0"
  match:
  - condition: {kind: [ClusterExtension.olm.operatorframework.io, ClusterCatalog.olm.operatorframework.io], type: Progressing, status: ["True", "False"]}
    literals: failed to setxattr
  - log: {namespace: [openshift-operator-controller, openshift-catalogd]}
    literals: failed to setxattr
  explanation: OLM v1 tries to restore the extended attributes of each file in a catalog or bundle image, and is not allowed to set some of them.
  causes: [olm/clusterextension-failing, olm/clustercatalog-failing, resource/failing, logs/error-flood]
  references:
  - {title: The fix in operator-controller, url: "https://github.com/openshift/operator-framework-operator-controller/commit/9e2f28c81"}
  examples:
    match: 'error unpacking image: error applying layer[2]: failed to setxattr "/var/cache/unpack/usr/bin/newgidmap" for key "security.capability": operation not permitted'
    noMatch: "error unpacking image: error applying layer[2]: unexpected EOF"

- id: bug/olm-v1-misjudges-crd-change
  title: OLM v1 blocks the update of {{object|a ClusterExtension}} over a CRD change that it cannot classify
  severity: critical
  confidence: suspected
  bug:
    id: OCPBUGS-53019
    fixedIn:
    - {release: 4.19.0}
  versions: ">=4.18.0"
  match:
  - condition: {kind: ClusterExtension.olm.operatorframework.io, type: Progressing, status: ["True", "False"]}
    literals: unknown change, refusing to determine that change is safe
  explanation: >-
    OLM v1 calculates the difference between two versions of a CRD schema incorrectly, and can reject a safe change. A change that is really
    unsafe can give the same message.
  causes: [olm/clusterextension-failing, olm/clustercatalog-failing, resource/failing, logs/error-flood, olm/clusterextension-crd-upgrade-unsafe]
  references:
  - {title: OpenShift 4.19 release notes, url: "https://github.com/openshift/lightspeed-rag-content/blob/05480d994e5cdc638389da51ef1f7a8cd05e701d/ocp-product-docs-plaintext/4.19/release_notes/ocp-4-19-release-notes.txt"}
  examples:
    match: version "v1", field "^.spec" has unknown change, refusing to determine that change is safe
    noMatch: "existingFieldRemoval: removed field : v1.^.spec.schedule"

- id: bug/olm-v1-status-message-too-long
  title: OLM v1 cannot report why an update of a ClusterExtension fails, because the message is too long
  pastTitle: OLM v1 could not report why an update of a ClusterExtension failed, because the message was too long
  severity: warning
  bug:
    id: OCPBUGS-62722
    fixedIn:
    - {release: 4.20.1}
  versions: ">=4.18.0"
  match:
  - log: {namespace: openshift-operator-controller}
    literals: may not be more than 32768
  explanation: >-
    The check of a CRD update puts the whole difference into a condition. The API server rejects a message of more than 32 KiB, so the
    status of the ClusterExtension shows no reason for the failed update.
  causes: [olm/clusterextension-failing, olm/clustercatalog-failing, resource/failing, logs/error-flood]
  references:
  - {title: "The fix: operator-framework-operator-controller#496", url: "https://github.com/openshift/operator-framework-operator-controller/pull/496"}
  examples:
    match: 'error updating status: ClusterExtension.olm.operatorframework.io "backup" is invalid: status.conditions[5].message: Too long: may not be more than 32768 bytes'
    noMatch: 'error updating status: Operation cannot be fulfilled on clusterextensions.olm.operatorframework.io "backup": the object has been modified'

- id: bug/olm-v1-does-not-trust-catalogd
  title: The operator controller of OLM v1 does not trust the certificate of catalogd
  pastTitle: The operator controller of OLM v1 did not trust the certificate of catalogd
  severity: critical
  bug:
    id: OCPBUGS-49860
    fixedIn:
    - {release: 4.18.11, id: OCPBUGS-55172}
    - {release: 4.19.0}
  versions: ">=4.18.0"
  match:
  - condition: {kind: ClusterExtension.olm.operatorframework.io, type: Progressing, status: ["True", "False"]}
    literals: certificate signed by unknown authority
    regexp: catalogd-service\.openshift-catalogd
  - log: {namespace: openshift-operator-controller}
    literals: certificate signed by unknown authority
    regexp: catalogd-service\.openshift-catalogd
    count: 3
  explanation: >-
    The operator controller does not load the service CA that signed the certificate of catalogd. It cannot read any catalog, so no
    ClusterExtension is installed.
  causes: [olm/clusterextension-failing, olm/clustercatalog-failing, resource/failing, logs/error-flood, certificate/unknown-authority]
  references:
  - {title: The fix in operator-controller, url: "https://github.com/openshift/operator-framework-operator-controller/commit/90ed27f8d"}
  examples:
    match: 'Get "https://catalogd-service.openshift-catalogd.svc/catalogs/openshift-redhat-operators/api/v1/all": tls: failed to verify certificate: x509: certificate signed by unknown authority'
    noMatch: 'Get "https://mirror.example.com/v2/": tls: failed to verify certificate: x509: certificate signed by unknown authority'

- id: bug/olm-v1-needs-etc-docker
  title: The pods of OLM v1 cannot start because their node has no /etc/docker directory
  pastTitle: The pods of OLM v1 could not start because their node had no /etc/docker directory
  severity: critical
  bug:
    id: OCPBUGS-62741
    fixedIn:
    - {release: 4.17.42}
  versions: ">=4.17.0"
  match:
  - event: {kind: Pod, namespace: [openshift-catalogd, openshift-operator-controller]}
    literals: "hostPath type check failed: /etc/docker"
  explanation: The pods of OLM v1 mount /etc/docker from the node, and require that it exists as a directory.
  affects:
  - {kind: ClusterOperator, name: olm}
  causes: [storage/volume-mount-failed]
  references:
  - {title: OpenShift 4.17 release notes, url: "https://github.com/openshift/lightspeed-rag-content/blob/05480d994e5cdc638389da51ef1f7a8cd05e701d/ocp-product-docs-plaintext/4.17/release_notes/ocp-4-17-release-notes.txt"}
  examples:
    match: 'MountVolume.SetUp failed for volume "etc-docker" : hostPath type check failed: /etc/docker is not a directory'
    noMatch: 'MountVolume.SetUp failed for volume "cache" : secret "catalogserver-cert" not found'
