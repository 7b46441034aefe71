# Known bugs of the components that set the resources of pods.
# The releases come from OpenShift's release notes (July 2026), its declared update risks, and the fixes that the signatures link.
version: 1
signatures:
- id: bug/vpa-recommender-writes-map-concurrently
  title: The recommender of the Vertical Pod Autoscaler crashes when it updates several objects at once
  pastTitle: The recommender of the Vertical Pod Autoscaler crashed when it updated several objects at once
  severity: warning
  bug:
    id: OCPBUGS-76296
    fixedIn:
    - {release: 4.21.4}
  versions: ">=4.20.0"
  match:
  - log: {namespace: openshift-vertical-pod-autoscaler, pod: "vpa-recommender-*"}
    literals: "fatal error: concurrent map"
  explanation: >-
    The recommender updates VerticalPodAutoscalers in parallel, without protecting the data that they share. The crash is more likely on a
    cluster that has many of them. The fix is in the operator, which must be updated as well as the cluster.
  causes: [workload/crash-loop, workload/frequent-restarts, logs/recent-crash]
  references:
  - {title: "The fix: kubernetes-autoscaler#404", url: "https://github.com/openshift/kubernetes-autoscaler/pull/404"}
  examples:
    match: "fatal error: concurrent map writes"
    noMatch: "fatal error: runtime: out of memory"

- id: bug/vpa-recommends-no-memory
  title: "{{object|A VerticalPodAutoscaler}} recommends a memory request of 0"
  severity: warning
  bug:
    id: OCPBUGS-63455
    fixedIn:
    - {release: 4.18.34, id: OCPBUGS-75925}
    - {release: 4.19.22}
  match:
  - object:
      kind: VerticalPodAutoscaler.autoscaling.k8s.io
      cel: object.status.recommendation.containerRecommendations.exists(r, has(r.target.memory) && string(r.target.memory) == "0")
      evidence: status.recommendation.containerRecommendations
  explanation: >-
    When the recommender restarts, a rounding error can make the usage history that it loads from a checkpoint look empty. Pods then get too
    little memory. The fix is in the operator, which must be updated as well as the cluster.
  references:
  - {title: "The fix: kubernetes-autoscaler#402", url: "https://github.com/openshift/kubernetes-autoscaler/pull/402"}
  examples:
    match:
      objects: |
        {apiVersion: autoscaling.k8s.io/v1, kind: VerticalPodAutoscaler, metadata: {name: web, namespace: shop, creationTimestamp: "2026-03-04T08:00:00Z"},
          status: {recommendation: {containerRecommendations: [{containerName: web, target: {cpu: "25m", memory: "0"}}]}}}
    noMatch:
      objects: |
        {apiVersion: autoscaling.k8s.io/v1, kind: VerticalPodAutoscaler, metadata: {name: web, namespace: shop, creationTimestamp: "2026-03-04T08:00:00Z"},
          status: {recommendation: {containerRecommendations: [{containerName: web, target: {cpu: "25m", memory: "262144k"}}]}}}

- id: bug/vpa-deletes-checkpoints-of-other-recommenders
  title: A recommender of the Vertical Pod Autoscaler deletes the checkpoints of another recommender
  pastTitle: A recommender of the Vertical Pod Autoscaler deleted the checkpoints of another recommender
  severity: warning
  confidence: suspected
  bug:
    id: OCPBUGS-59638
    fixedIn:
    - {release: 4.16.48, id: OCPBUGS-60609}
    - {release: 4.17.39, id: OCPBUGS-60608}
    - {release: 4.18.23, id: OCPBUGS-60235}
    - {release: 4.19.9}
  versions: ">=4.14.0"
  match:
  - log: {namespace: openshift-vertical-pod-autoscaler, pod: "vpa-recommender-*"}
    literals: Orphaned VPA checkpoint cleanup
    count: 3
  corroborate:
  - object:
      kind: VerticalPodAutoscaler.autoscaling.k8s.io
      cel: object.spec.recommenders.exists(r, r.name != "default")
      evidence: spec.recommenders
    literals: recommenders
  explanation: >-
    A recommender treats the checkpoints of every VerticalPodAutoscaler that it does not manage as orphaned. The other recommender then
    loses its usage history when it restarts. The fix is in the operator, which must be updated as well as the cluster.
  references:
  - {title: "The fix: kubernetes-autoscaler#372", url: "https://github.com/openshift/kubernetes-autoscaler/pull/372"}
  examples:
    match:
      text: Orphaned VPA checkpoint cleanup - deleting shop/web-web.
      objects: |
        {apiVersion: autoscaling.k8s.io/v1, kind: VerticalPodAutoscaler, metadata: {name: web, namespace: shop, creationTimestamp: "2026-03-04T08:00:00Z"},
          spec: {recommenders: [{name: frugal}]}}
    noMatch:
      text: Orphaned VPA checkpoint cleanup - deleting shop/web-web.
      objects: |
        {apiVersion: autoscaling.k8s.io/v1, kind: VerticalPodAutoscaler, metadata: {name: web, namespace: shop, creationTimestamp: "2026-03-04T08:00:00Z"},
          spec: {recommenders: [{name: default}]}}

- id: bug/resource-override-keeps-old-certificate
  title: The Cluster Resource Override webhook still uses the self-signed certificate of an earlier release
  pastTitle: The Cluster Resource Override webhook still used the self-signed certificate of an earlier release
  severity: critical
  bug:
    id: OCPBUGS-54886
    fixedIn:
    - {release: 4.17.28, id: OCPBUGS-55239}
    - {release: 4.18.11, id: OCPBUGS-55240}
    - {release: 4.19.0}
  versions: ">=4.17.0"
  match:
  - object:
      kind: Service
      name: clusterresourceoverride
      cel: object.metadata.annotations["service.beta.openshift.io/serving-cert-generation-error"].contains("does not have corresponding service UID")
      evidence: [metadata, annotations, service.beta.openshift.io/serving-cert-generation-error]
    literals: serving-cert-generation-error
  - log: {namespace: openshift-service-ca, container: service-ca-controller}
    literals: server-serving-cert-clusterresourceoverride does not have corresponding service UID
  explanation: >-
    Since 4.17, the service CA issues the certificate of this webhook. The operator does not delete the old Secret, so the service CA cannot
    replace it and the API server does not trust the webhook. Pods cannot be created in the namespaces that use overrides. The fix is in the
    operator, which must be updated as well as the cluster.
  subjects:
  - {kind: APIService, name: v1.admission.autoscaling.openshift.io}
  causes: [apiserver/webhook-unreachable, apiserver/apiservice-unavailable, apiserver/backend-certificate-rejected, workload/pods-not-created]
  references:
  - {title: "The fix: cluster-resource-override-admission-operator#182", url: "https://github.com/openshift/cluster-resource-override-admission-operator/pull/182"}
  examples:
    match: secret clusterresourceoverride-operator/server-serving-cert-clusterresourceoverride does not have corresponding service UID 6f1c2a9e-3b7d-4c55-9a10-2e8f7d6b4c31
    noMatch: secret shop/web-tls does not have corresponding service UID 6f1c2a9e-3b7d-4c55-9a10-2e8f7d6b4c31

- id: bug/resource-override-ignores-selinux-change
  title: The setting forceSelinuxRelabel of the ClusterResourceOverride has not been applied
  severity: warning
  bug:
    id: OCPBUGS-48690
    fixedIn:
    - {release: 4.16.33}
    - {release: 4.17.15, id: OCPBUGS-48691}
    - {release: 4.18.0, id: OCPBUGS-48692}
  match:
  - object:
      kind: ClusterResourceOverride.operator.autoscaling.openshift.io
      cel: object.spec.podResourceOverride.spec.forceSelinuxRelabel
      evidence: spec.podResourceOverride.spec.forceSelinuxRelabel
  corroborate:
  - object:
      kind: ConfigMap
      name: clusterresourceoverride-configuration
      cel: '!object.data["configuration.yaml"].contains("forceSelinuxRelabel: true")'
      evidence: [data, configuration.yaml]
  explanation: >-
    The operator does not notice a change of this field, so the ConfigMap that the webhook reads keeps the old value. The fix is in the
    operator, which must be updated as well as the cluster.
  references:
  - {title: "The fix: cluster-resource-override-admission-operator#175", url: "https://github.com/openshift/cluster-resource-override-admission-operator/pull/175"}
  examples:
    match:
      objects: |
        {apiVersion: operator.autoscaling.openshift.io/v1, kind: ClusterResourceOverride, metadata: {name: cluster, creationTimestamp: "2026-03-04T08:00:00Z"},
          spec: {podResourceOverride: {spec: {forceSelinuxRelabel: true}}}}
        ---
        {apiVersion: v1, kind: ConfigMap, metadata: {name: clusterresourceoverride-configuration, namespace: clusterresourceoverride-operator, creationTimestamp: "2026-03-04T08:00:00Z"},
          data: {configuration.yaml: "spec:\n  forceSelinuxRelabel: false\n"}}
    noMatch:
      objects: |
        {apiVersion: operator.autoscaling.openshift.io/v1, kind: ClusterResourceOverride, metadata: {name: cluster, creationTimestamp: "2026-03-04T08:00:00Z"},
          spec: {podResourceOverride: {spec: {forceSelinuxRelabel: true}}}}
        ---
        {apiVersion: v1, kind: ConfigMap, metadata: {name: clusterresourceoverride-configuration, namespace: clusterresourceoverride-operator, creationTimestamp: "2026-03-04T08:00:00Z"},
          data: {configuration.yaml: "spec:\n  forceSelinuxRelabel: true\n"}}
