# Known bugs of the API servers and of authentication.
# The releases come from OpenShift's release notes (July 2026), its declared update risks, and the fixes that the signatures link.
version: 1
signatures:
- id: bug/aggregated-api-loopback-certificate-expired
  title: The loopback certificate of an OpenShift API server has expired after one year
  pastTitle: The loopback certificate of an OpenShift API server expired after one year
  severity: critical
  bug:
    id: OCPBUGS-63532
    fixedIn:
    - {release: 4.16.57, id: OCPBUGS-74110}
    - {release: 4.17.48, id: OCPBUGS-66227}
    - {release: 4.20.5}
  match:
  - log: {namespace: [openshift-apiserver, openshift-oauth-apiserver]}
    literals: certificate has expired or is not yet valid
    regexp: https://(\[::1\]|localhost|127\.0\.0\.1):8443/.* is after
  explanation: >-
    Each aggregated API server creates a certificate for requests to itself when it starts. That certificate is valid for one year and is
    never renewed, so these requests fail in a pod that has run for longer. A new pod creates a new certificate.
  affects:
  - {kind: ClusterOperator, name: openshift-apiserver}
  - {kind: ClusterOperator, name: authentication}
  causes: [certificate/expired, certificate/tls-handshake-errors, logs/error-flood, apiserver/apiservice-unavailable, apiserver/openshift-apiserver-unavailable]
  references:
  - {title: OpenShift 4.16 release notes, url: "https://github.com/openshift/lightspeed-rag-content/blob/05480d994e5cdc638389da51ef1f7a8cd05e701d/ocp-product-docs-plaintext/4.16/release_notes/ocp-4-16-release-notes.txt"}
  examples:
    match: 'Get "https://[::1]:8443/apis/user.openshift.io/v1/groups": tls: failed to verify certificate: x509: certificate has expired or is not yet valid: current time 2026-03-04T11:58:00Z is after 2026-03-04T11:15:00Z'
    noMatch: 'Get "https://172.30.0.1:443/api/v1/namespaces": tls: failed to verify certificate: x509: certificate has expired or is not yet valid: current time 2026-03-04T11:58:00Z is after 2026-03-04T11:15:00Z'

- id: bug/deploymentconfig-scale-fails-with-webhook
  title: DeploymentConfigs cannot be scaled while an admission webhook matches their scale subresource
  pastTitle: DeploymentConfigs could not be scaled while an admission webhook matched their scale subresource
  severity: warning
  bug:
    id: OCPBUGS-41136
    fixedIn:
    - {release: 4.15.46, id: OCPBUGS-47766}
    - {release: 4.16.35, id: OCPBUGS-45010}
    - {release: 4.17.7, id: OCPBUGS-42752}
    - {release: 4.18.0}
  match:
  - condition: {kind: HorizontalPodAutoscaler, type: AbleToScale, status: "False"}
    literals: DeploymentConfig) to (
    regexp: DeploymentConfig\) to \(\S*Scale\)
  - event: {reason: FailedRescale}
    literals: DeploymentConfig) to (
    regexp: DeploymentConfig\) to \(\S*Scale\)
  - log: {namespace: openshift-apiserver, container: openshift-apiserver}
    literals: DeploymentConfig) to (
    regexp: DeploymentConfig\) to \(\S*Scale\)
  explanation: >-
    The OpenShift API server passes the DeploymentConfig, and not its Scale, to admission. When a webhook matches deploymentconfigs/scale,
    the conversion fails and the request is rejected.
  causes: [workload/hpa-cannot-scale, logs/error-flood]
  causesAnywhere: [workload/hpa-cannot-scale]
  references:
  - {title: "The fix: openshift-apiserver#466", url: "https://github.com/openshift/openshift-apiserver/pull/466"}
  examples:
    match: "Internal error occurred: converting (apps.DeploymentConfig) to (v1beta1.Scale): unknown conversion"
    noMatch: 'Internal error occurred: failed calling webhook "policy.example.com": context deadline exceeded'

- id: bug/image-import-panics-api-server
  title: The OpenShift API server panics while it imports an image
  pastTitle: The OpenShift API server panicked while it imported an image
  severity: warning
  bug:
    id: OCPBUGS-45861
    fixedIn:
    - {release: 4.16.35, id: OCPBUGS-49656}
    - {release: 4.17.16, id: OCPBUGS-49399}
    - {release: 4.19.0}
  match:
  - log: {namespace: openshift-apiserver, container: openshift-apiserver}
    literals: ["(*ImageStreamImporter).importFromRepository", "(*ImageStreamImporter).importImages"]
  corroborate:
  - log: {namespace: openshift-apiserver, container: openshift-apiserver}
    literals: nil pointer dereference
  explanation: >-
    If a registry returns an invalid part of a manifest list, the import ends with neither an image nor an error, and the API server panics.
  affects:
  - {kind: ClusterOperator, name: openshift-apiserver}
  causes: [workload/crash-loop, workload/frequent-restarts, logs/recent-crash, logs/error-flood]
  references:
  - {title: "The fix: openshift-apiserver#494", url: "https://github.com/openshift/openshift-apiserver/pull/494"}
  examples:
    match:
      text: github.com/openshift/openshift-apiserver/pkg/image/apiserver/importer.(*ImageStreamImporter).importFromRepository(0x400b998100)
      with: "panic: runtime error: invalid memory address or nil pointer dereference"
    noMatch:
      text: github.com/openshift/openshift-apiserver/pkg/image/apiserver/importer.(*ImageStreamImporter).importFromRepository(0x400b998100)
      with: "http: Handler timeout"

- id: bug/image-import-ignores-mirror-of-blocked-source
  title: Image streams cannot import from a mirror whose source is set to NeverContactSource
  pastTitle: Image streams could not import from a mirror whose source was set to NeverContactSource
  severity: warning
  confidence: suspected
  bug:
    id: OCPBUGS-44432
    fixedIn:
    - {release: 4.16.49, id: OCPBUGS-61474}
    - {release: 4.17.40, id: OCPBUGS-53382}
    - {release: 4.18.7, id: OCPBUGS-52312}
    - {release: 4.19.0}
  match:
  - object:
      kind: ImageStream.image.openshift.io
      cel: >-
        object.status.tags.exists(t, has(t.conditions) && t.conditions.exists(c, c.status == 'False' && c.message.matches('registry [^ ]+
        blocked')))
      evidence: status.tags
    literals: blocked
  - log: {namespace: openshift-apiserver, container: openshift-apiserver}
    literals: "forbidden: registry "
    regexp: registry \S+ blocked
  corroborate:
  - object:
      kind: ImageTagMirrorSet.config.openshift.io
      cel: object.spec.imageTagMirrors.exists(m, m.mirrorSourcePolicy == 'NeverContactSource')
      evidence: spec.imageTagMirrors
    literals: NeverContactSource
  - object:
      kind: ImageDigestMirrorSet.config.openshift.io
      cel: object.spec.imageDigestMirrors.exists(m, m.mirrorSourcePolicy == 'NeverContactSource')
      evidence: spec.imageDigestMirrors
    literals: NeverContactSource
  explanation: >-
    NeverContactSource marks the source registry as blocked. The OpenShift API server then refuses the import, without trying the mirrors. A
    registry that is blocked in the image configuration gives the same message.
  affects:
  - {kind: ClusterOperator, name: openshift-samples}
  causesAnywhere: [image/samples-import-failing]
  references:
  - {title: "The fix: openshift-apiserver#552", url: "https://github.com/openshift/openshift-apiserver/pull/552"}
  examples:
    match:
      objects: |
        {apiVersion: image.openshift.io/v1, kind: ImageStream, metadata: {name: cli, namespace: openshift, creationTimestamp: "2026-03-04T08:00:00Z"},
          status: {tags: [{tag: latest, conditions: [{type: ImportSuccess, status: "False", message: "forbidden: registry registry.redhat.io blocked"}]}]}}
        ---
        {apiVersion: config.openshift.io/v1, kind: ImageTagMirrorSet, metadata: {name: mirror, creationTimestamp: "2026-03-04T08:00:00Z"},
          spec: {imageTagMirrors: [{source: registry.redhat.io, mirrors: [mirror.example.com/redhat], mirrorSourcePolicy: NeverContactSource}]}}
    noMatch:
      objects: |
        {apiVersion: image.openshift.io/v1, kind: ImageStream, metadata: {name: cli, namespace: openshift, creationTimestamp: "2026-03-04T08:00:00Z"},
          status: {tags: [{tag: latest, conditions: [{type: ImportSuccess, status: "False", message: "forbidden: registry registry.redhat.io blocked"}]}]}}
        ---
        {apiVersion: config.openshift.io/v1, kind: ImageTagMirrorSet, metadata: {name: mirror, creationTimestamp: "2026-03-04T08:00:00Z"},
          spec: {imageTagMirrors: [{source: registry.redhat.io, mirrors: [mirror.example.com/redhat], mirrorSourcePolicy: AllowContactingSource}]}}

- id: bug/image-import-rejects-two-mirror-kinds
  title: Image streams cannot import while the cluster has both an ImageContentSourcePolicy and a mirror set
  pastTitle: Image streams could not import while the cluster had both an ImageContentSourcePolicy and a mirror set
  severity: warning
  bug:
    id: OCPBUGS-30279
    fixedIn:
    - {release: 4.15.10, id: OCPBUGS-31469}
    - {release: 4.16.0}
  match:
  - object:
      kind: ImageStream.image.openshift.io
      cel: >-
        object.status.tags.exists(t, has(t.conditions) && t.conditions.exists(c, c.status == 'False' && c.message.matches('both
        imagecontentsourcepolicy and')))
      evidence: status.tags
    literals: both imagecontentsourcepolicy and
  - log: {namespace: openshift-apiserver, container: openshift-apiserver}
    literals: both imagecontentsourcepolicy and
  explanation: >-
    Nodes accept an ImageContentSourcePolicy together with an ImageDigestMirrorSet or ImageTagMirrorSet, but the OpenShift API server does
    not.
  affects:
  - {kind: ClusterOperator, name: openshift-samples}
  causesAnywhere: [image/samples-import-failing]
  references:
  - {title: "The fix: openshift-apiserver#422", url: "https://github.com/openshift/openshift-apiserver/pull/422"}
  examples:
    match: "error: both imagecontentsourcepolicy and imagedigestmirrorset exist"
    noMatch: "error: unable to list imagedigestmirrorsets"

- id: bug/pull-secret-finalizer-never-removed
  title: Pull secrets cannot be deleted because the controller that removes their finalizer stopped with the image registry
  severity: warning
  bug:
    id: OCPBUGS-52193
    fixedIn:
    - {release: 4.16.50, id: OCPBUGS-61707}
    - {release: 4.17.40, id: OCPBUGS-61199}
    - {release: 4.18.24, id: OCPBUGS-61002}
    - {release: 4.19.11, id: OCPBUGS-56614}
    - {release: 4.20.0}
  versions: ">=4.16.0"
  match:
  - condition: {kind: Namespace, type: NamespaceFinalizersRemaining, status: "True"}
    literals: openshift.io/legacy-token
    for: "5m"
  - object:
      kind: Secret
      cel: "'openshift.io/legacy-token' in object.metadata.finalizers && now - timestamp(object.metadata.deletionTimestamp) > duration('5m')"
      evidence: metadata.finalizers
    literals: deletionTimestamp
  corroborate:
  - object:
      kind: Config.imageregistry.operator.openshift.io
      cel: object.spec.managementState == 'Removed'
      evidence: spec.managementState
    literals: Removed
  - object:
      kind: OpenShiftControllerManager.operator.openshift.io
      cel: "'-openshift.io/serviceaccount-pull-secrets' in object.spec.observedConfig.controllers"
      evidence: spec.observedConfig.controllers
    literals: "-openshift.io/serviceaccount-pull-secrets"
  explanation: >-
    Older pull secrets of service accounts have the finalizer openshift.io/legacy-token. When the image registry is removed, the controller
    that handles this finalizer is turned off, so these Secrets and their namespaces are never deleted.
  causes: [apiserver/namespace-stuck-terminating]
  references:
  - {title: "The fix: openshift-controller-manager#416", url: "https://github.com/openshift/openshift-controller-manager/pull/416"}
  examples:
    match:
      objects: |
        {apiVersion: v1, kind: Namespace, metadata: {name: shop, creationTimestamp: "2026-03-04T08:00:00Z", deletionTimestamp: "2026-03-04T10:00:00Z"},
          status: {phase: Terminating, conditions: [{type: NamespaceFinalizersRemaining, status: "True", reason: SomeFinalizersRemain, lastTransitionTime: "2026-03-04T10:00:00Z", message: "Some content in the namespace has finalizers remaining: openshift.io/legacy-token in 3 resource instances"}]}}
        ---
        {apiVersion: imageregistry.operator.openshift.io/v1, kind: Config, metadata: {name: cluster, creationTimestamp: "2026-03-04T08:00:00Z"},
          spec: {managementState: Removed}}
    noMatch:
      objects: |
        {apiVersion: v1, kind: Namespace, metadata: {name: shop, creationTimestamp: "2026-03-04T08:00:00Z", deletionTimestamp: "2026-03-04T10:00:00Z"},
          status: {phase: Terminating, conditions: [{type: NamespaceFinalizersRemaining, status: "True", reason: SomeFinalizersRemain, lastTransitionTime: "2026-03-04T10:00:00Z", message: "Some content in the namespace has finalizers remaining: openshift.io/legacy-token in 3 resource instances"}]}}
        ---
        {apiVersion: imageregistry.operator.openshift.io/v1, kind: Config, metadata: {name: cluster, creationTimestamp: "2026-03-04T08:00:00Z"},
          spec: {managementState: Managed}}

- id: bug/policy-controller-panics-on-volume-type
  title: The cluster policy controller crashes on an SCC that lists an unknown volume type
  pastTitle: The cluster policy controller crashed on an SCC that listed an unknown volume type
  severity: critical
  bug:
    id: OCPBUGS-62053
    fixedIn:
    - {release: 4.20.0}
  match:
  - log: {namespace: openshift-kube-controller-manager, container: cluster-policy-controller}
    literals: "unknown volume type: "
    regexp: panic
  explanation: >-
    The controller that sets the pod security labels of namespaces panics when a SecurityContextConstraints object lists a volume type that
    it does not know. While it is down, new namespaces get no UID range and cannot run pods.
  remedy: Correct the entry that the message names in the volumes list of the SCC.
  affects:
  - {kind: ClusterOperator, name: kube-controller-manager}
  causes: [workload/crash-loop, workload/frequent-restarts, logs/recent-crash, apiserver/static-pod-crashlooping]
  references:
  - {title: "The fix: cluster-policy-controller#168", url: "https://github.com/openshift/cluster-policy-controller/pull/168"}
  examples:
    match: "panic: unknown volume type: configmap"
    noMatch: 'failed to convert SCC "team" in namespace "shop": unknown volume type: configmap'

- id: bug/oauth-panics-on-space-in-login-path
  title: The OAuth server crashes because the name of a password identity provider contains a space
  pastTitle: The OAuth server crashed because the name of a password identity provider contained a space
  severity: critical
  bug:
    id: OCPBUGS-42772
    fixedIn:
    - {release: 4.17.4, id: OCPBUGS-43587}
    - {release: 4.18.0}
  versions: ">=4.17.0"
  match:
  - log: {namespace: openshift-authentication, container: oauth-openshift}
    literals: parsing "/login/
    regexp: invalid method
  explanation: >-
    The OAuth server builds the login path from the name of the identity provider. Since OpenShift 4.17, its HTTP router reads the text
    before a space as a method, and panics.
  affects:
  - {kind: ClusterOperator, name: authentication}
  causes: [workload/crash-loop, workload/frequent-restarts, logs/recent-crash]
  causesAnywhere: [auth/oauth-route-unreachable, auth/console-route-unreachable]
  references:
  - {title: "The fix: oauth-server#162", url: "https://github.com/openshift/oauth-server/pull/162"}
  examples:
    match: 'panic: parsing "/login/Company SSO": at offset 0: invalid method "/login/Company"'
    noMatch: "http: panic serving 10.128.0.2:41234: /login/sso"

- id: bug/oauth-panics-on-space-in-callback-path
  title: The OAuth server crashes because the name of an OAuth or OpenID identity provider contains a space
  pastTitle: The OAuth server crashed because the name of an OAuth or OpenID identity provider contained a space
  severity: critical
  bug:
    id: OCPBUGS-44099
    fixedIn:
    - {release: 4.17.4, id: OCPBUGS-44118}
    - {release: 4.18.0}
  versions: ">=4.17.0"
  match:
  - log: {namespace: openshift-authentication, container: oauth-openshift}
    literals: parsing "/oauth2callback/
    regexp: invalid method
  explanation: >-
    The OAuth server builds the callback path from the name of the identity provider. Since OpenShift 4.17, its HTTP router reads the text
    before a space as a method, and panics.
  affects:
  - {kind: ClusterOperator, name: authentication}
  causes: [workload/crash-loop, workload/frequent-restarts, logs/recent-crash]
  causesAnywhere: [auth/oauth-route-unreachable, auth/console-route-unreachable]
  references:
  - {title: "The fix: oauth-server#167", url: "https://github.com/openshift/oauth-server/pull/167"}
  examples:
    match: 'panic: parsing "/oauth2callback/Company SSO": at offset 0: invalid method "/oauth2callback/Company"'
    noMatch: "http: panic serving 10.128.0.2:41234: /oauth2callback/sso"

- id: bug/oauth-service-account-client-needs-token
  title: A service account cannot act as an OAuth client because it has no token Secret
  pastTitle: A service account could not act as an OAuth client because it had no token Secret
  severity: warning
  bug:
    id: OCPBUGS-30319
    fixedIn:
    - {release: 4.15.15, id: OCPBUGS-33210}
    - {release: 4.16.0}
  versions: ">=4.15.0"
  match:
  - event: {reason: NoSAOAuthTokens}
    while: any
  - log: {namespace: openshift-authentication, container: oauth-openshift}
    literals: " has no tokens"
    regexp: "system:serviceaccount:"
  explanation: >-
    The OAuth server requires a token Secret for a service account that is used as an OAuth client. Without the image registry, no such
    Secret is created, so logins through an OAuth proxy fail.
  causesAnywhere: [auth/oauth-proxy-misconfigured]
  references:
  - {title: "The fix: library-go#1730", url: "https://github.com/openshift/library-go/pull/1730"}
  examples:
    match: system:serviceaccount:shop:proxy has no tokens
    noMatch:
      text: system:serviceaccount:shop:proxy has no redirectURIs
      reason: NoSAOAuthRedirectURIs

- id: bug/oauth-config-held-back-by-one-provider
  title: No change to the identity providers is applied because one OpenID provider answers with a server error
  pastTitle: No change to the identity providers was applied because one OpenID provider answered with a server error
  severity: warning
  confidence: suspected
  bug:
    id: OCPBUGS-81677
    fixedIn:
    - {release: 4.21.13}
  match:
  - condition: {kind: ClusterOperator, name: authentication, type: [Degraded, Progressing], status: "True"}
    literals: OIDC token endpoint returned server error
  - condition: {kind: ClusterOperator, name: authentication, type: Available, status: "False"}
    literals: OIDC token endpoint returned server error
  - log: {namespace: openshift-authentication-operator}
    literals: "error attempting password grant flow: OIDC token endpoint returned server error"
  explanation: >-
    The authentication operator tests whether each OpenID provider supports password grants. If one answers that test with a server error, the
    operator keeps the previous configuration of all providers. The server error itself comes from the provider, and has to be resolved there.
  affects:
  - {kind: ClusterOperator, name: authentication}
  causes: [auth/oauth-idp-config-invalid, logs/error-flood]
  references:
  - {title: "The fix: cluster-authentication-operator#868", url: "https://github.com/openshift/cluster-authentication-operator/pull/868"}
  examples:
    match: "failed to apply IDP sso config: error attempting password grant flow: OIDC token endpoint returned server error 500 (https://sso.example.com/token)"
    noMatch: "failed to apply IDP sso config: error attempting password grant flow: context deadline exceeded"

- id: bug/oauth-rollout-waits-for-down-node
  title: A change to the OAuth server cannot roll out while a control-plane node is unavailable
  severity: warning
  bug:
    id: OCPBUGS-57444
    fixedIn:
    - {release: 4.19.24, id: OCPBUGS-65602}
    - {release: 4.20.5, id: OCPBUGS-61896}
    - {release: 4.21.0}
  versions: ">=4.14.0"
  match:
  - object:
      kind: Deployment
      namespace: openshift-authentication
      name: oauth-openshift
      cel: >-
        object.spec.replicas >= 3 && object.spec.strategy.rollingUpdate.maxUnavailable == 1 && object.status.unavailableReplicas > 0 &&
        object.status.updatedReplicas < object.spec.replicas
      evidence: status.updatedReplicas
  corroborate:
  - object:
      kind: Node
      cel: "'node-role.kubernetes.io/master' in object.metadata.labels && object.status.conditions.exists(c, c.type == 'Ready' && c.status != 'True')"
      evidence: status.conditions.type=Ready.status
    literals: node-role.kubernetes.io/master
  explanation: >-
    The Deployment of the OAuth server allows only one unavailable pod. The pod of the unavailable node uses up that allowance, so the other
    pods keep the old configuration.
  affects:
  - {kind: ClusterOperator, name: authentication}
  causes: [workload/rollout-stalled]
  causedBy: [node/not-ready, node/status-unknown]
  references:
  - {title: "The fix: cluster-authentication-operator#809", url: "https://github.com/openshift/cluster-authentication-operator/pull/809"}
  examples:
    match:
      objects: |
        {apiVersion: apps/v1, kind: Deployment, metadata: {name: oauth-openshift, namespace: openshift-authentication, creationTimestamp: "2026-03-04T08:00:00Z"},
          spec: {replicas: 3, strategy: {rollingUpdate: {maxUnavailable: 1, maxSurge: 0}}},
          status: {replicas: 3, updatedReplicas: 1, unavailableReplicas: 1}}
        ---
        {apiVersion: v1, kind: Node, metadata: {name: master-2, creationTimestamp: "2026-03-04T08:00:00Z", labels: {node-role.kubernetes.io/master: ""}},
          status: {conditions: [{type: Ready, status: "Unknown"}]}}
    noMatch:
      objects: |
        {apiVersion: apps/v1, kind: Deployment, metadata: {name: oauth-openshift, namespace: openshift-authentication, creationTimestamp: "2026-03-04T08:00:00Z"},
          spec: {replicas: 3, strategy: {rollingUpdate: {maxUnavailable: 1, maxSurge: 0}}},
          status: {replicas: 3, updatedReplicas: 3, unavailableReplicas: 1}}
        ---
        {apiVersion: v1, kind: Node, metadata: {name: master-2, creationTimestamp: "2026-03-04T08:00:00Z", labels: {node-role.kubernetes.io/master: ""}},
          status: {conditions: [{type: Ready, status: "Unknown"}]}}

- id: bug/service-ca-retries-without-end
  title: The service CA keeps trying to create the serving certificate of {{object|a Service}}
  severity: warning
  bug:
    id: OCPBUGS-61966
    fixedIn:
    - {release: 4.20.0}
  match:
  - object:
      kind: Service
      cel: int(object.metadata.annotations["service.beta.openshift.io/serving-cert-generation-error-num"]) > 50
      evidence: [metadata, annotations, service.beta.openshift.io/serving-cert-generation-error-num]
    literals: serving-cert-generation-error-num
  explanation: >-
    If the Secret for a serving certificate cannot be created, for example because its name is invalid, the controller should give up after
    a few attempts. Instead it updates the Service and tries again without a pause, which loads the API server.
  remedy: Correct the error that the annotation service.beta.openshift.io/serving-cert-generation-error of the Service gives.
  causes: [logs/error-flood]
  references:
  - {title: "The fix: service-ca-operator#275", url: "https://github.com/openshift/service-ca-operator/pull/275"}
  examples:
    match:
      objects: |
        {apiVersion: v1, kind: Service, metadata: {name: web, namespace: shop, creationTimestamp: "2026-03-04T08:00:00Z", annotations: {service.beta.openshift.io/serving-cert-generation-error-num: "48213"}}}
    noMatch:
      objects: |
        {apiVersion: v1, kind: Service, metadata: {name: web, namespace: shop, creationTimestamp: "2026-03-04T08:00:00Z", annotations: {service.beta.openshift.io/serving-cert-generation-error-num: "10"}}}

- id: bug/client-ca-bundle-rewritten-in-turn
  title: Two controllers keep rewriting the client CA bundle of the API server
  pastTitle: Two controllers kept rewriting the client CA bundle of the API server
  severity: warning
  confidence: suspected
  role: hint
  bug:
    id: OCPBUGS-55217
    fixedIn:
    - {release: 4.20.0}
  versions: ">=4.14.0"
  match:
  - event: {reason: ConfigMapUpdated}
    literals: ConfigMap/client-ca -n openshift-kube-apiserver
    count: 50
    while: any
  explanation: >-
    The API server operator and the certificate regeneration controller write this ConfigMap with different metadata, and each undoes the
    change of the other. The many events and writes load etcd.
  references:
  - {title: "The fix: cluster-kube-apiserver-operator#1812", url: "https://github.com/openshift/cluster-kube-apiserver-operator/pull/1812"}
  examples:
    match: Updated ConfigMap/client-ca -n openshift-kube-apiserver
    noMatch: Updated ConfigMap/config -n openshift-kube-apiserver

- id: bug/pull-secrets-created-without-end
  title: Image pull secrets are created without end for a service account whose annotation keeps being removed
  pastTitle: Image pull secrets were created without end for a service account whose annotation kept being removed
  severity: critical
  confidence: suspected
  bug:
    id: OCPBUGS-36862
    fixedIn:
    - {release: 4.16.4}
  versions: ">=4.16.0"
  match:
  - log: {namespace: openshift-controller-manager, container: controller-manager}
    literals: Refreshing image pull secret
    count: 600
    minutes: 20
  corroborate:
  - alert: {name: [etcdExcessiveDatabaseGrowth, etcdDatabaseQuotaLowSpace]}
  explanation: >-
    If a controller removes the annotation openshift.io/internal-registry-pull-secret-ref from a service account, OpenShift restores it and
    creates another Secret. When the two keep doing this, the Secrets fill etcd. A cluster with very many service accounts also logs this
    message often.
  causes: [etcd/object-count-high, etcd/database-near-quota, etcd/database-full]
  causesAnywhere: [etcd/object-count-high]
  references:
  - {title: "The fix: openshift-controller-manager#323", url: "https://github.com/openshift/openshift-controller-manager/pull/323"}
  examples:
    match:
      text: '"Refreshing image pull secret" ns="shop" name="deployer-dockercfg-x7k2q" serviceaccount="deployer"'
      with: The database has grown.
    noMatch:
      text: '"Refreshing image pull secret" ns="shop" name="deployer-dockercfg-x7k2q" serviceaccount="deployer"'
      with: The database has grown.
      count: 20

- id: bug/internal-api-signer-replaced-early
  title: The kubelet does not trust the internal API endpoint because an update replaced its signer
  pastTitle: The kubelet did not trust the internal API endpoint because an update replaced its signer
  severity: critical
  confidence: suspected
  bug:
    id: OCPBUGS-31807
    fixedIn:
    - {release: 4.15.10}
  versions: ">=4.15.0"
  match:
  - journal: {unit: kubelet}
    literals: certificate signed by unknown authority
    regexp: https://api-int\.
  corroborate:
  - object:
      kind: ClusterVersion
      cel: object.status.history.exists(h, h.version.matches(r"^4\.[1-7]\."))
      evidence: status.history
  explanation: >-
    This cluster was installed as 4.7 or earlier, so its signer Secrets have an old type. The update to 4.15 deletes and recreates them,
    which replaces the CA of api-int before the nodes trust the new one.
  causes: [node/not-ready, node/status-unknown, node/kubelet-cannot-reach-api, certificate/unknown-authority]
  references:
  - {title: "The fix: library-go#1710", url: "https://github.com/openshift/library-go/pull/1710"}
  examples:
    match:
      text: 'Get "https://api-int.example.com:6443/api/v1/nodes": tls: failed to verify certificate: x509: certificate signed by unknown authority'
      objects: |
        apiVersion: config.openshift.io/v1
        kind: ClusterVersion
        metadata: {name: version, creationTimestamp: "2026-03-04T08:00:00Z"}
        status:
          desired: {version: "4.15.9"}
          history: [{version: "4.15.9", state: Completed}, {version: "4.6.8", state: Completed}]
    noMatch:
      text: 'Get "https://api-int.example.com:6443/api/v1/nodes": tls: failed to verify certificate: x509: certificate signed by unknown authority'
      objects: |
        apiVersion: config.openshift.io/v1
        kind: ClusterVersion
        metadata: {name: version, creationTimestamp: "2026-03-04T08:00:00Z"}
        status:
          desired: {version: "4.15.9"}
          history: [{version: "4.15.9", state: Completed}, {version: "4.12.3", state: Completed}]
