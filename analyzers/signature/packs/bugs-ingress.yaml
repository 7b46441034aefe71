# Known bugs of the router, the ingress operator, the ingress address and DNS.
# The releases come from OpenShift's release notes (July 2026), its declared update risks, and the fixes that the signatures link.
version: 1
signatures:
- id: bug/router-admits-sha1-intermediate
  title: A Route has an intermediate CA certificate that uses SHA-1, so HAProxy cannot load any route
  pastTitle: A Route had an intermediate CA certificate that used SHA-1, so HAProxy could not load any route
  severity: critical
  bug:
    id: OCPBUGS-45290
    fixedIn: [{release: 4.16.43, id: OCPBUGS-49391}, {release: 4.18.2, id: OCPBUGS-49389}, {release: 4.19.0}]
  versions: ">=4.16.0"
  match:
  - log: {namespace: openshift-ingress, container: router}
    window: 15m
    literals: unable to load chain certificate into SSL Context
    regexp: router/certs/(?P<route>[\w-]+:[\w.-]+)\.pem.*ca md too weak
  explanation: >-
    The router checks only the server certificate of a Route for SHA-1, but HAProxy also refuses intermediate certificates that use it. One
    such Route makes every reload fail, and new router pods do not become ready.
  remedy: >-
    Replace the certificate chain of that Route with one that does not use SHA-1. The name of the rejected file, {{route|NAMESPACE:NAME}}.pem,
    gives its namespace and name.
  causes: &reload [ingress/haproxy-rejects-configuration, ingress/router-reload-failed, ingress/router-config-stale, ingress/controller-unavailable,
    workload/crash-loop, workload/probe-failures-restart-container, workload/pod-not-ready, logs/error-flood]
  references:
  - {title: router pull request 642, url: "https://github.com/openshift/router/pull/642"}
  - {title: haproxy issue 2117, url: "https://github.com/haproxy/haproxy/issues/2117"}
  - {title: OpenShift 4.18 release notes, url: "https://github.com/openshift/lightspeed-rag-content/blob/05480d994e5c/ocp-product-docs-plaintext/4.18/release_notes/ocp-4-18-release-notes.txt"}
  examples:
    match: "[ALERT] (31) : config : parsing [/var/lib/haproxy/conf/haproxy.config:131] : 'bind unix@/var/lib/haproxy/run/haproxy-sni.sock' in section 'frontend' : 'crt-list' : error processing line 1 in file '/var/lib/haproxy/conf/cert_config.map' : unable to load chain certificate into SSL Context '/var/lib/haproxy/router/certs/shop:web.pem': ca md too weak."
    noMatch: "[ALERT] (31) : config : parsing [/var/lib/haproxy/conf/haproxy.config:131] : 'bind unix@/var/lib/haproxy/run/haproxy-sni.sock' in section 'frontend' : 'crt-list' : error processing line 1 in file '/var/lib/haproxy/conf/cert_config.map' : unable to load chain certificate into SSL Context '/var/lib/haproxy/router/certs/default.pem': ca md too weak."

- id: bug/router-admits-certificate-in-key
  title: A Route has a certificate in its key field, so HAProxy cannot load any route
  pastTitle: A Route had a certificate in its key field, so HAProxy could not load any route
  severity: critical
  confidence: suspected
  bug:
    id: OCPBUGS-49769
    fixedIn: [{release: 4.21.0}]
  versions: ">=4.14.0"
  match:
  - log: {namespace: openshift-ingress, container: router}
    window: 15m
    literals: inconsistencies between private key and certificate
    regexp: router/certs/(?P<route>[\w-]+:[\w.-]+)\.pem
  explanation: >-
    The router admits a Route whose spec.tls.key also contains certificates, and writes them to the PEM file before the server certificate.
    HAProxy rejects the file, so every reload fails.
  remedy: >-
    Check that spec.tls.key of that Route contains only the private key. The name of the rejected file, {{route|NAMESPACE:NAME}}.pem, gives
    its namespace and name.
  causes: *reload
  references:
  - {title: router pull request 669, url: "https://github.com/openshift/router/pull/669"}
  - {title: OpenShift 4.21 release notes, url: "https://github.com/openshift/lightspeed-rag-content/blob/05480d994e5c/ocp-product-docs-plaintext/4.21/release_notes/ocp-4-21-release-notes.txt"}
  examples:
    match: "[ALERT] (31) : config : parsing [/var/lib/haproxy/conf/haproxy.config:131] : 'bind unix@/var/lib/haproxy/run/haproxy-sni.sock' in section 'frontend' : 'crt-list' : error processing line 1 in file '/var/lib/haproxy/conf/cert_config.map' : inconsistencies between private key and certificate loaded '/var/lib/haproxy/router/certs/shop:web.pem'"
    noMatch: "[ALERT] (31) : config : parsing [/var/lib/haproxy/conf/haproxy.config:131] : 'bind unix@/var/lib/haproxy/run/haproxy-sni.sock' in section 'frontend' : 'crt-list' : error processing line 1 in file '/var/lib/haproxy/conf/cert_config.map' : inconsistencies between private key and certificate loaded '/var/lib/haproxy/router/certs/default.pem'"

- id: bug/router-health-check-interval-overflows
  title: A Route sets a health check interval that is too large, so HAProxy cannot load any route
  pastTitle: A Route set a health check interval that was too large, so HAProxy could not load any route
  severity: critical
  bug:
    id: OCPBUGS-38078
    fixedIn: [{release: 4.19.0}]
  match:
  - log: {namespace: openshift-ingress, container: router}
    window: 15m
    literals: timer overflow in argument
    regexp: to <inter> of server
  explanation: >-
    The router passes the annotation router.openshift.io/haproxy.health.check.interval to HAProxy without checking its size. HAProxy accepts
    at most 2147483647 ms, so every reload fails, and new router pods do not become ready.
  remedy: Lower that annotation on the Route whose backend the message names.
  causes: *reload
  references:
  - {title: router pull request 618, url: "https://github.com/openshift/router/pull/618"}
  - {title: OpenShift 4.19 release notes, url: "https://github.com/openshift/lightspeed-rag-content/blob/05480d994e5c/ocp-product-docs-plaintext/4.19/release_notes/ocp-4-19-release-notes.txt"}
  examples:
    match: "[ALERT] (31) : config : parsing [/var/lib/haproxy/conf/haproxy.config:131] : 'server be_http:shop:web/pod:web-1' : timer overflow in argument <50000d> to <inter> of server pod:web-1, maximum value is 2147483647 ms (~24.8 days)."
    noMatch: "[ALERT] (31) : config : parsing [/var/lib/haproxy/conf/haproxy.config:131] : timer overflow in argument '99d' to 'timeout server' (maximum value is 2147483647 ms or ~24.8 days)"

- id: bug/router-timeout-overflows
  title: A Route sets a timeout that is too large, so HAProxy cannot load any route
  pastTitle: A Route set a timeout that was too large, so HAProxy could not load any route
  severity: critical
  confidence: suspected
  bug:
    id: OCPBUGS-6958
    fixedIn: [{release: 4.15.0, id: OCPBUGS-6959}]
  match:
  - log: {namespace: openshift-ingress, container: router}
    window: 15m
    literals: timer overflow in argument
    regexp: to 'timeout (server|tunnel)'
  explanation: >-
    The router limits the timeout annotations of a Route to what HAProxy accepts, but passes on a value that is too large for it to parse.
    Every reload then fails.
  remedy: Lower the annotation haproxy.router.openshift.io/timeout or haproxy.router.openshift.io/timeout-tunnel of that Route to less than 24 days.
  causes: *reload
  references:
  - {title: router pull request 483, url: "https://github.com/openshift/router/pull/483"}
  - {title: OpenShift 4.15 release notes, url: "https://github.com/openshift/lightspeed-rag-content/blob/ada01abd1906/ocp-product-docs-plaintext/4.15/release_notes/ocp-4-15-release-notes.txt"}
  examples:
    match: "[ALERT] (31) : config : parsing [/var/lib/haproxy/conf/haproxy.config:131] : timer overflow in argument '100000000000s' to 'timeout server' (maximum value is 2147483647 ms or ~24.8 days)"
    noMatch: "[ALERT] (31) : config : parsing [/var/lib/haproxy/conf/haproxy.config:131] : timer overflow in argument '99d' to 'timeout client' (maximum value is 2147483647 ms or ~24.8 days)"

- id: bug/route-path-breaks-haproxy
  title: The path of {{object|a Route}} has a space or a number sign, so HAProxy cannot load any route
  severity: critical
  confidence: suspected
  bug:
    id: OCPBUGS-61662
    fixedIn: [{release: 4.19.22}]
  match:
  - object:
      kind: Route
      cel: 'object.spec.path.matches("[ #]")'
      evidence: spec.path
    literals: path
  corroborate:
  - log: {namespace: openshift-ingress, container: router}
    window: 15m
    literals: error reloading router
  explanation: >-
    The API accepts these characters in spec.path, and the router writes them to the configuration of HAProxy unchanged. HAProxy then does not
    start or reload.
  remedy: Remove the space or the number sign from the path of the Route.
  causesAnywhere: [ingress/haproxy-rejects-configuration, ingress/router-reload-failed, ingress/router-config-stale]
  references:
  - {title: OpenShift 4.19 release notes, url: "https://github.com/openshift/lightspeed-rag-content/blob/05480d994e5c/ocp-product-docs-plaintext/4.19/release_notes/ocp-4-19-release-notes.txt"}
  examples:
    match:
      objects: "{apiVersion: route.openshift.io/v1, kind: Route, metadata: {name: web, namespace: shop}, spec: {path: /my shop}}"
      with: "error reloading router: exit status 1"
    noMatch:
      objects: "{apiVersion: route.openshift.io/v1, kind: Route, metadata: {name: web, namespace: shop}, spec: {path: /shop}}"
      with: "error reloading router: exit status 1"

- id: bug/canary-fails-with-mutual-tls
  title: The health checks of the ingress and console operators fail because the default IngressController requires client certificates
  severity: warning
  bug:
    id: OCPBUGS-9037
    fixedIn: [{release: 4.21.5, id: OCPBUGS-77432}, {release: 4.22.0}]
  versions: ">=4.16.0"
  match:
  - condition: {kind: ClusterOperator, name: ingress, type: Degraded, status: "True"}
    literals: "tls: certificate required"
  - condition: {kind: ClusterOperator, name: console, type: Degraded, status: "True"}
    literals: "tls: certificate required"
  - condition: {kind: ClusterOperator, name: console, type: Available, status: "False"}
    literals: "tls: certificate required"
  corroborate:
  - object:
      kind: IngressController.operator.openshift.io
      name: default
      cel: object.spec.clientTLS.clientCertificatePolicy == "Required"
      evidence: spec.clientTLS.clientCertificatePolicy
  explanation: >-
    The operators check their routes without a client certificate. When the default IngressController requires one, the checks fail and the
    operators become degraded, although clients with a certificate are served.
  remedy: Until the cluster has the fix, serve the routes that need mutual TLS from a separate IngressController.
  actions:
  - text: >-
      Set spec.clientTLS.clientCertificatePolicy of the default IngressController to Optional. Its routers restart, and then also accept
      clients that have no certificate.
    risks: [restarts-pod]
  affects: [{kind: ClusterOperator, name: ingress}, {kind: ClusterOperator, name: console}]
  causes: [ingress/canary-failing, auth/console-route-unreachable, operator/degraded, operator/unavailable]
  references:
  - {title: cluster-ingress-operator pull request 1367, url: "https://github.com/openshift/cluster-ingress-operator/pull/1367"}
  - {title: OpenShift 4.21 release notes, url: "https://github.com/openshift/lightspeed-rag-content/blob/05480d994e5c/ocp-product-docs-plaintext/4.21/release_notes/ocp-4-21-release-notes.txt"}
  examples:
    match:
      text: 'Canary route checks for the default ingress controller are failing. Last 1 error messages: error sending canary HTTP request to "canary-openshift-ingress-canary.apps.example.com": Get "https://canary-openshift-ingress-canary.apps.example.com": remote error: tls: certificate required'
      objects: >-
        {apiVersion: operator.openshift.io/v1, kind: IngressController, metadata: {name: default, namespace: openshift-ingress-operator},
        spec: {clientTLS: {clientCertificatePolicy: Required}}}
    noMatch:
      text: 'Canary route checks for the default ingress controller are failing. Last 1 error messages: error sending canary HTTP request to "canary-openshift-ingress-canary.apps.example.com": Get "https://canary-openshift-ingress-canary.apps.example.com": remote error: tls: certificate required'
      objects: >-
        {apiVersion: operator.openshift.io/v1, kind: IngressController, metadata: {name: default, namespace: openshift-ingress-operator},
        spec: {clientTLS: {clientCertificatePolicy: Optional}}}

- id: bug/canary-failure-not-reported
  title: The ingress operator does not report that its canary checks fail
  severity: info
  confidence: suspected
  role: hint
  bug:
    id: OCPBUGS-37491
    fixedIn: [{release: 4.16.12, id: OCPBUGS-39323}, {release: 4.17.0, id: OCPBUGS-39220}]
  versions: ">=4.16.0"
  match:
  - object:
      kind: IngressController.operator.openshift.io
      cel: >-
        object.status.conditions.exists(c, c.type == "CanaryChecksSucceeding" && c.status == "False") && object.status.conditions.exists(c,
        c.type == "Degraded" && c.status == "False")
      evidence: status.conditions.type=CanaryChecksSucceeding.status
  explanation: >-
    The operator resets the time of the canary condition whenever its message changes. The failure therefore never seems to last long enough,
    and the IngressController is not marked as degraded.
  references:
  - {title: cluster-ingress-operator pull request 1138, url: "https://github.com/openshift/cluster-ingress-operator/pull/1138"}
  - {title: OpenShift 4.16 release notes, url: "https://github.com/openshift/lightspeed-rag-content/blob/05480d994e5c/ocp-product-docs-plaintext/4.16/release_notes/ocp-4-16-release-notes.txt"}
  examples:
    match:
      objects: >-
        {apiVersion: operator.openshift.io/v1, kind: IngressController, metadata: {name: default, namespace: openshift-ingress-operator},
        status: {conditions: [{type: CanaryChecksSucceeding, status: "False"}, {type: Degraded, status: "False"}]}}
    noMatch:
      objects: >-
        {apiVersion: operator.openshift.io/v1, kind: IngressController, metadata: {name: default, namespace: openshift-ingress-operator},
        status: {conditions: [{type: CanaryChecksSucceeding, status: "False"}, {type: Degraded, status: "True"}]}}

- id: bug/canary-route-cannot-be-updated
  title: The ingress operator lacks the permission to update its canary route
  pastTitle: The ingress operator lacked the permission to update its canary route
  severity: warning
  bug:
    id: OCPBUGS-32887
    fixedIn: [{release: 4.15.23, id: OCPBUGS-36466}, {release: 4.16.4}, {release: 4.17.0, id: OCPBUGS-36465}]
  match:
  - log: {namespace: openshift-ingress-operator, container: ingress-operator}
    literals: failed to update canary route
    regexp: 'spec\.(subdomain|host): Invalid value.*field is immutable'
  explanation: >-
    The operator tries to replace the host of the canary route with a subdomain, which requires the routes/custom-host permission. It does not
    have that permission, and keeps retrying.
  causes: [logs/error-flood]
  references:
  - {title: cluster-ingress-operator pull request 1100, url: "https://github.com/openshift/cluster-ingress-operator/pull/1100"}
  - {title: OpenShift 4.15 release notes, url: "https://github.com/openshift/lightspeed-rag-content/blob/ada01abd1906/ocp-product-docs-plaintext/4.15/release_notes/ocp-4-15-release-notes.txt"}
  examples:
    match: 'failed to ensure canary route: failed to update canary route openshift-ingress-canary/canary: Route.route.openshift.io "canary" is invalid: spec.subdomain: Invalid value: "canary-openshift-ingress-canary": field is immutable'
    noMatch: "failed to ensure canary route: failed to update canary route openshift-ingress-canary/canary: the object has been modified"

- id: bug/finalizer-added-to-deleted-controller
  title: The ingress operator keeps trying to add a finalizer to an IngressController that is being deleted
  pastTitle: The ingress operator kept trying to add a finalizer to an IngressController that was being deleted
  severity: info
  role: hint
  bug:
    id: OCPBUGS-14994
    fixedIn: [{release: 4.15.0}]
  match:
  - log: {namespace: openshift-ingress-operator, container: ingress-operator}
    literals: failed to add client-ca-configmap finalizer
    regexp: no new finalizers can be added
  explanation: >-
    After it has removed its finalizer from an IngressController with a client CA, the operator tries to add it again. The API server refuses,
    and the errors are harmless.
  references:
  - {title: cluster-ingress-operator pull request 948, url: "https://github.com/openshift/cluster-ingress-operator/pull/948"}
  - {title: OpenShift 4.15 release notes, url: "https://github.com/openshift/lightspeed-rag-content/blob/ada01abd1906/ocp-product-docs-plaintext/4.15/release_notes/ocp-4-15-release-notes.txt"}
  examples:
    match: 'failed to add client-ca-configmap finalizer: IngressController.operator.openshift.io "partners" is invalid: metadata.finalizers: Forbidden: no new finalizers can be added if the object is being deleted'
    noMatch: "failed to add client-ca-configmap finalizer: the object has been modified"

- id: bug/sha1-ca-blocks-update
  title: The ingress operator blocks the update to 4.16 because of SHA-1 in the chain of a default certificate
  severity: warning
  confidence: suspected
  role: risk
  bug:
    id: OCPBUGS-42480
    fixedIn: [{release: 4.15.37}]
  versions: ">=4.15.18"
  match:
  - condition: {kind: ClusterOperator, name: ingress, type: Upgradeable, status: "False"}
    literals: has weak SHA1 signature algorithm
  explanation: >-
    The operator blocks the update if any certificate of the chain uses SHA-1, even a root CA, which 4.16 accepts. If the server certificate
    or an intermediate one uses SHA-1, it must be replaced before the update in any case.
  remedy: Check which certificate of the chain uses SHA-1.
  causes: [cluster-version/not-upgradeable, cluster-version/cvo-operator-not-upgradeable]
  references:
  - {title: cluster-ingress-operator pull request 1154, url: "https://github.com/openshift/cluster-ingress-operator/pull/1154"}
  - {title: OpenShift 4.15 release notes, url: "https://github.com/openshift/lightspeed-rag-content/blob/ada01abd1906/ocp-product-docs-plaintext/4.15/release_notes/ocp-4-15-release-notes.txt"}
  examples:
    match: "certificate in secret openshift-ingress/wildcard has weak SHA1 signature algorithm: SHA1-RSA"
    noMatch: certificate in secret openshift-ingress/wildcard has legacy Common Name (CN) but has no Subject Alternative Name (SAN)

- id: bug/gateway-budget-blocks-drain
  title: The PodDisruptionBudget of the Gateway API control plane keeps its only pod from being evicted
  severity: warning
  bug:
    id: OCPBUGS-58358
    fixedIn: [{release: 4.19.4, id: OCPBUGS-58394}, {release: 4.20.0}]
  versions: ">=4.19.0"
  match:
  - object:
      kind: PodDisruptionBudget
      namespace: openshift-ingress
      name: istiod-openshift-gateway
      cel: object.status.expectedPods == 1 && object.status.disruptionsAllowed == 0
      evidence: status.disruptionsAllowed
  explanation: >-
    The ingress operator installs Istio with one replica and with a budget that requires one available pod. The node of that pod cannot be
    drained, which blocks updates.
  causes: [workload/pdb-blocks-eviction, mco/drain-blocked-by-pdb]
  references:
  - {title: cluster-ingress-operator pull request 1241, url: "https://github.com/openshift/cluster-ingress-operator/pull/1241"}
  - {title: OpenShift 4.19 release notes, url: "https://github.com/openshift/lightspeed-rag-content/blob/05480d994e5c/ocp-product-docs-plaintext/4.19/release_notes/ocp-4-19-release-notes.txt"}
  examples:
    match:
      objects: >-
        {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: istiod-openshift-gateway, namespace: openshift-ingress}, status:
        {expectedPods: 1, currentHealthy: 1, disruptionsAllowed: 0}}
    noMatch:
      objects: >-
        {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: istiod-openshift-gateway, namespace: openshift-ingress}, status:
        {expectedPods: 2, currentHealthy: 2, disruptionsAllowed: 1}}

- id: bug/gateway-duplicates-mesh-subscription
  title: OpenShift Service Mesh has two Subscriptions
  severity: warning
  confidence: suspected
  bug:
    id: OCPBUGS-76609
    fixedIn: [{release: 4.21.11}, {release: 4.22.0}]
  versions: ">=4.19.0"
  match:
  - object:
      kind: Subscription.operators.coreos.com
      namespace: openshift-operators
      name: servicemeshoperator3
      cel: object.spec.name == "servicemeshoperator3"
      evidence: spec.name
  corroborate:
  - object:
      kind: Subscription.operators.coreos.com
      cel: object.spec.name == "servicemeshoperator3" && object.metadata.namespace != "openshift-operators"
      evidence: spec.name
    literals: servicemeshoperator3
  explanation: >-
    For the Gateway API, the ingress operator subscribes to Service Mesh in openshift-operators even if it is already installed in another
    namespace. The two installations watch all namespaces and conflict.
  causes: [olm/intersecting-operatorgroups, olm/csv-owner-conflict, olm/api-provider-conflict, olm/csv-not-succeeded]
  references:
  - {title: cluster-ingress-operator pull request 1398, url: "https://github.com/openshift/cluster-ingress-operator/pull/1398"}
  - {title: OpenShift 4.21 release notes, url: "https://github.com/openshift/lightspeed-rag-content/blob/05480d994e5c/ocp-product-docs-plaintext/4.21/release_notes/ocp-4-21-release-notes.txt"}
  examples:
    match:
      objects: |
        {apiVersion: operators.coreos.com/v1alpha1, kind: Subscription, metadata: {name: servicemeshoperator3, namespace: openshift-operators}, spec: {name: servicemeshoperator3}}
        ---
        {apiVersion: operators.coreos.com/v1alpha1, kind: Subscription, metadata: {name: servicemeshoperator3, namespace: mesh}, spec: {name: servicemeshoperator3}}
    noMatch:
      objects: >-
        {apiVersion: operators.coreos.com/v1alpha1, kind: Subscription, metadata: {name: servicemeshoperator3, namespace:
        openshift-operators}, spec: {name: servicemeshoperator3}}

- id: bug/keepalived-cannot-check-router
  title: keepalived cannot tell which nodes run the default router, so the ingress address can be on the wrong node
  pastTitle: keepalived could not tell which nodes ran the default router, so the ingress address could be on the wrong node
  severity: warning
  confidence: suspected
  bug:
    id: OCPBUGS-55681
    fixedIn: [{release: 4.17.36, id: OCPBUGS-56625}, {release: 4.18.20, id: OCPBUGS-56624}, {release: 4.19.2, id: OCPBUGS-56623}, {release: 4.20.0}]
  versions: ">=4.17.0"
  match:
  - log: {namespace: [openshift-kni-infra, openshift-vsphere-infra, openshift-openstack-infra, openshift-nutanix-infra], container: keepalived}
    literals: cannot change root directory to '/host'
    optional: true
  corroborate:
  - object: {kind: IngressController.operator.openshift.io, cel: object.metadata.name != "default", evidence: metadata.name}
  explanation: >-
    The check that looks for the default router needs the SYS_CHROOT capability, which the keepalived container lacks. If there are other
    IngressControllers, the ingress address can move to a node that runs one of their routers, and the default routes are then not served.
  causesAnywhere: [ingress/canary-failing, auth/oauth-route-unreachable, auth/console-route-unreachable]
  references:
  - {title: machine-config-operator pull request 5072, url: "https://github.com/openshift/machine-config-operator/pull/5072"}
  - {title: OpenShift 4.18 release notes, url: "https://github.com/openshift/lightspeed-rag-content/blob/05480d994e5c/ocp-product-docs-plaintext/4.18/release_notes/ocp-4-18-release-notes.txt"}
  examples:
    match:
      text: "chroot: cannot change root directory to '/host': Operation not permitted"
      objects: "{apiVersion: operator.openshift.io/v1, kind: IngressController, metadata: {name: internal, namespace: openshift-ingress-operator}}"
    noMatch: "chroot: cannot change root directory to '/host': Operation not permitted"

- id: bug/coredns-fails-on-oversized-answer
  title: CoreDNS fails queries that an upstream server answers with an oversized UDP packet
  pastTitle: CoreDNS failed queries that an upstream server answered with an oversized UDP packet
  severity: warning
  bug:
    id: OCPBUGS-27904
    fixedIn: [{release: 4.15.0}]
  versions: ">=4.13.0"
  match:
  - log: {namespace: openshift-dns, container: dns}
    literals: ["dns: overflow unpacking", "dns: overflowing header size"]
    count: 3
  explanation: >-
    Some upstream servers, including that of Azure, send more than 512 bytes to a client that does not use EDNS. CoreDNS answers such a query
    with SERVFAIL, and does not tell the client to retry over TCP.
  causes: [logs/error-flood]
  references:
  - {title: OpenShift 4.15 release notes, url: "https://github.com/openshift/lightspeed-rag-content/blob/ada01abd1906/ocp-product-docs-plaintext/4.15/release_notes/ocp-4-15-release-notes.txt"}
  - {title: coredns issue 5998, url: "https://github.com/coredns/coredns/issues/5998"}
  examples:
    match: "[ERROR] plugin/errors: 2 login.example.com. A: dns: overflow unpacking uint16"
    noMatch: "[ERROR] plugin/errors: 2 login.example.com. A: read udp 10.128.2.5:49706->192.0.2.53:53: i/o timeout"
