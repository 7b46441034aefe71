# Known bugs of several core components.
# The releases come from OpenShift's release notes (July 2026), its declared update risks, and the fixes that the signatures link.
version: 1
signatures:
- id: bug/apiserver-loopback-certificate-expired
  title: The loopback certificate of the Kubernetes API server has expired, because the server has run for a year
  pastTitle: The loopback certificate of the Kubernetes API server expired, because the server had run for a year
  severity: critical
  bug:
    id: OCPBUGS-56835
    fixedIn:
    - {release: 4.16.44, id: OCPBUGS-58054}
    - {release: 4.17.35, id: OCPBUGS-57196}
    - {release: 4.18.18}
    - {release: 4.19.0}
  match:
  - log: {namespace: openshift-kube-apiserver, container: kube-apiserver}
    literals: certificate has expired or is not yet valid
    regexp: &loopback '"https://(?:\[::1\]|127\.0\.0\.1):6443/[^"]*": .*x509: certificate has expired or is not yet valid: current time \S+ is after'
    count: 3
    window: 15m
  - event: {reason: FailedCreate}
    literals: certificate has expired or is not yet valid
    regexp: *loopback
    window: 15m
  explanation: >-
    The API server calls itself with a certificate that it creates in memory when it starts, and that is valid for one year. After
    that, its admission plugins and caches cannot read from it, so requests such as the creation of a pod fail.
  actions:
  - text: >-
      To restore the service now, restart the kube-apiserver container on one control-plane node at a time, and wait until it is
      ready before you go on. Each server creates a new certificate when it starts.
    risks: [restarts-pod, changes-platform]
  references:
  - title: OpenShift 4.16 release notes
    url: https://github.com/openshift/lightspeed-rag-content/blob/05480d994e5cdc638389da51ef1f7a8cd05e701d/ocp-product-docs-plaintext/4.16/release_notes/ocp-4-16-release-notes.txt#L2128
  examples:
    match: >-
      Failed to watch *v1.Secret: failed to list *v1.Secret: Get "https://[::1]:6443/api/v1/secrets?resourceVersion=9120": tls: failed to
      verify certificate: x509: certificate has expired or is not yet valid: current time 2026-03-04T11:58:02Z is after 2026-03-04T09:14:40Z
    noMatch: >-
      failed calling webhook "policy.example.com": failed to call webhook: Post "https://policy.shop.svc:443/validate": tls: failed to
      verify certificate: x509: certificate has expired or is not yet valid: current time 2026-03-04T11:58:02Z is after 2026-03-04T09:14:40Z

- id: bug/apiserver-crashes-on-audit-event
  title: The Kubernetes API server crashes while it writes an audit event
  pastTitle: The Kubernetes API server crashed while it wrote an audit event
  severity: warning
  bug:
    id: OCPBUGS-56594
    fixedIn:
    - {release: 4.17.43, id: OCPBUGS-63460}
    - {release: 4.18.28, id: OCPBUGS-61773}
    - {release: 4.19.13, id: OCPBUGS-61488}
    - {release: 4.20.0, id: OCPBUGS-61347}
  match:
  - log: &apiserver {namespace: openshift-kube-apiserver, container: kube-apiserver}
    literals: "fatal error: concurrent map iteration and map write"
    window: 6h
  corroborate:
  - log: *apiserver
    literals: audit/log.(*backend).logEvent
    window: 6h
  explanation: >-
    A failing admission webhook can change the audit record of a request while that record is being written, which ends the
    process. The clients of that server then move to the other servers all at once, which can disrupt the API.
  references:
  - title: OpenShift 4.18 release notes
    url: https://github.com/openshift/lightspeed-rag-content/blob/05480d994e5cdc638389da51ef1f7a8cd05e701d/ocp-product-docs-plaintext/4.18/release_notes/ocp-4-18-release-notes.txt#L1851
  examples:
    match: {text: &fatal "fatal error: concurrent map iteration and map write", with: "k8s.io/apiserver/plugin/pkg/audit/log.(*backend).logEvent(0xc000412a20, 0xc0513ce180)"}
    noMatch: {text: *fatal, with: "k8s.io/apimachinery/pkg/runtime.DeepCopyJSONValue({0x4a1c2e0, 0xc0513ce180})"}

- id: bug/catalog-pod-not-replaced-after-eviction
  title: "The evicted pod of the catalog {{catalog|of some operators}} is not replaced"
  severity: warning
  bug:
    id: OCPBUGS-46474
    fixedIn:
    - {release: 4.16.30, id: OCPBUGS-47738}
    - {release: 4.18.0}
  match:
  - object:
      kind: Pod
      cel: >-
        object.metadata.labels["olm.catalogSource"] != "" && now - timestamp(object.metadata.deletionTimestamp) > duration("5m") &&
        object.status.conditions.exists(c, c.type == "DisruptionTarget" && c.status == "True" && c.reason == "TerminationByKubelet")
      evidence: status.conditions.type=DisruptionTarget.reason
      values: {catalog: 'object.metadata.labels["olm.catalogSource"]'}
    literals: TerminationByKubelet
  per: [namespace, catalog]
  affects: [{kind: CatalogSource, namespace: "{{namespace}}", name: "{{catalog}}"}]
  explanation: >-
    The kubelet has stopped the catalog's pod, but the pod object remains, so the catalog operator does not create a new one.
    Operators cannot be installed or updated from this catalog in the meantime.
  actions:
  - text: To restore the catalog now, remove the stopped pod, as the fixed catalog operator does.
    commands: ["oc delete pod {{pod}} -n {{namespace}} --grace-period=0 --force"]
    risks: restarts-pod
  causes: [olm/*]
  references:
  - {title: The fix in OLM, url: "https://github.com/openshift/operator-framework-olm/commit/3fbad515835c474ffa34d7e49bdee35cce86e3d2"}
  examples:
    match:
      objects: >-
        {apiVersion: v1, kind: Pod, metadata: {name: tools-x7k2p, namespace: shop, labels: {olm.catalogSource: tools}, deletionTimestamp: "2026-03-04T11:00:00Z"},
        status: {phase: Failed, conditions: [{type: DisruptionTarget, status: "True", reason: TerminationByKubelet}]}}
      says: catalog tools
    noMatch:
      objects: >-
        {apiVersion: v1, kind: Pod, metadata: {name: tools-x7k2p, namespace: shop, labels: {olm.catalogSource: tools}, deletionTimestamp: "2026-03-04T11:59:30Z"},
        status: {phase: Failed, conditions: [{type: DisruptionTarget, status: "True", reason: TerminationByKubelet}]}}
