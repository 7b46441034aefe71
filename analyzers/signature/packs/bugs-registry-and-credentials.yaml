# Known bugs of the image registry and of credentials.
# The releases come from OpenShift's release notes (July 2026), its declared update risks, and the fixes that the signatures link.
version: 1
signatures:
- id: bug/registry-cannot-remove-private-azure-storage
  title: The image registry cannot be removed because its Azure storage account is private
  pastTitle: The image registry could not be removed because its Azure storage account was private
  severity: warning
  bug:
    id: OCPBUGS-42732
    fixedIn:
    - {release: 4.15.38, id: OCPBUGS-43656}
    - {release: 4.16.19, id: OCPBUGS-43555}
    - {release: 4.17.3, id: OCPBUGS-43350}
    - {release: 4.18.0}
  platforms: [Azure]
  match:
  - object:
      kind: Config.imageregistry.operator.openshift.io
      cel: >-
        object.spec.managementState == 'Removed' && object.spec.storage.azure.networkAccess.type == 'Internal' &&
        object.status.conditions.exists(c, has(c.message) && c.message.contains('AuthorizationFailure'))
      evidence: status.conditions.type=StorageExists.message
    literals: AuthorizationFailure
  - condition: {kind: ClusterOperator, name: image-registry, type: [Degraded, Progressing], status: "True"}
    literals: unable to remove storage
    regexp: AuthorizationFailure
  - condition: {kind: ClusterOperator, name: image-registry, type: Available, status: "False"}
    literals: unable to remove storage
    regexp: AuthorizationFailure
  - log: {namespace: openshift-image-registry, container: cluster-image-registry-operator}
    literals: unable to remove storage
    regexp: AuthorizationFailure
  explanation: >-
    With networkAccess set to Internal, Azure refuses the deletion of the storage container. The operator keeps retrying, instead of
    deleting the whole storage account.
  affects:
  - {kind: ClusterOperator, name: image-registry}
  causes: [image/registry-storage-error, logs/error-flood, credentials/cloud-api-rejects-credentials]
  references:
  - {title: "The fix: cluster-image-registry-operator#1146", url: "https://github.com/openshift/cluster-image-registry-operator/pull/1146"}
  examples:
    match:
      objects: |
        {apiVersion: imageregistry.operator.openshift.io/v1, kind: Config, metadata: {name: cluster, creationTimestamp: "2026-03-04T08:00:00Z"},
          spec: {managementState: Removed, storage: {azure: {networkAccess: {type: Internal}}}},
          status: {conditions: [{type: StorageExists, status: "Unknown", message: "Unable to delete storage container: RESPONSE 403: ERROR CODE: AuthorizationFailure"}]}}
    noMatch:
      objects: |
        {apiVersion: imageregistry.operator.openshift.io/v1, kind: Config, metadata: {name: cluster, creationTimestamp: "2026-03-04T08:00:00Z"},
          spec: {managementState: Removed, storage: {azure: {networkAccess: {type: External}}}},
          status: {conditions: [{type: StorageExists, status: "Unknown", message: "Unable to delete storage container: RESPONSE 403: ERROR CODE: AuthorizationFailure"}]}}

- id: bug/registry-rejects-azure-account-key
  title: The image registry operator demands Azure client credentials although it was given a storage account key
  pastTitle: The image registry operator demanded Azure client credentials although it was given a storage account key
  severity: critical
  bug:
    id: OCPBUGS-42514
    fixedIn:
    - {release: 4.15.37, id: OCPBUGS-42934}
    - {release: 4.16.18, id: OCPBUGS-42933}
    - {release: 4.17.1, id: OCPBUGS-42812}
    - {release: 4.18.0}
  match:
  - condition: {kind: ClusterOperator, name: image-registry, type: [Degraded, Progressing], status: "True"}
    literals: client misconfigured, missing
    regexp: "'(TenantID|ClientID|SubscriptionID)'"
  - condition: {kind: ClusterOperator, name: image-registry, type: Available, status: "False"}
    literals: client misconfigured, missing
    regexp: "'(TenantID|ClientID|SubscriptionID)'"
  - log: {namespace: openshift-image-registry, container: cluster-image-registry-operator}
    literals: client misconfigured, missing
    regexp: "'(TenantID|ClientID|SubscriptionID)'"
  explanation: >-
    The operator validates a tenant, client and subscription before every operation. A storage account that is accessed with only its key,
    such as one in another resource group, fails that validation.
  affects:
  - {kind: ClusterOperator, name: image-registry}
  causes: [image/registry-storage-error, logs/error-flood]
  references:
  - {title: "The fix: cluster-image-registry-operator#1135", url: "https://github.com/openshift/cluster-image-registry-operator/pull/1135"}
  examples:
    match: client misconfigured, missing 'TenantID', 'ClientID', 'ClientSecret', 'FederatedTokenFile', 'Creds', 'SubscriptionID' option(s)
    noMatch: client misconfigured, missing 'Environment.TokenAudience' option(s)

- id: bug/registry-path-fix-needs-client-id
  title: The azure-path-fix Job fails because it demands a client ID although it was given a storage account key
  pastTitle: The azure-path-fix Job failed because it demanded a client ID although it was given a storage account key
  severity: critical
  bug:
    id: OCPBUGS-32328
    fixedIn:
    - {release: 4.15.11, id: OCPBUGS-32396}
    - {release: 4.16.0}
  versions: ">=4.14.15"
  match:
  - condition: {kind: ClusterOperator, name: image-registry, type: [Degraded, Progressing], status: "True"}
    literals: AZURE_CLIENT_ID is required for authentication
  - condition: {kind: ClusterOperator, name: image-registry, type: Available, status: "False"}
    literals: AZURE_CLIENT_ID is required for authentication
  - log: {namespace: openshift-image-registry, pod: "azure-path-fix-*"}
    literals: AZURE_CLIENT_ID is required for authentication
  explanation: >-
    The Job that moves the blobs of the image registry on Azure requires a client ID and a tenant ID, which an account key makes
    unnecessary. Its failure degrades the operator and holds up the update.
  affects:
  - {kind: ClusterOperator, name: image-registry}
  causes: [image/registry-storage-error, logs/error-flood, workload/job-failed, workload/pod-failed, workload/crash-loop, workload/frequent-restarts, logs/recent-crash]
  references:
  - {title: "The fix: cluster-image-registry-operator#1022", url: "https://github.com/openshift/cluster-image-registry-operator/pull/1022"}
  examples:
    match: "AzurePathFixControllerDegraded: Migration failed: AZURE_CLIENT_ID is required for authentication"
    noMatch: "AzurePathFixControllerDegraded: Migration failed but no job pods are left to inspect"

- id: bug/registry-cannot-find-azure-network
  title: The image registry operator cannot find the virtual network of the cluster by its tag
  pastTitle: The image registry operator could not find the virtual network of the cluster by its tag
  severity: critical
  bug:
    id: OCPBUGS-42196
    fixedIn:
    - {release: 4.17.1, id: OCPBUGS-42394}
    - {release: 4.18.0}
  versions: ">=4.17.0"
  platforms: [Azure]
  match:
  - condition: {kind: ClusterOperator, name: image-registry, type: [Degraded, Progressing], status: "True"}
    literals: failed to discover vnet name
    regexp: vnet with tag '
  - condition: {kind: ClusterOperator, name: image-registry, type: Available, status: "False"}
    literals: failed to discover vnet name
    regexp: vnet with tag '
  - log: {namespace: openshift-image-registry, container: cluster-image-registry-operator}
    literals: failed to discover vnet name
    regexp: vnet with tag '
  explanation: >-
    To make its storage account private, the operator looks for a tag that the installer of OpenShift 4.17 no longer puts on the virtual
    network.
  remedy: Name the virtual network and the subnet in spec.storage.azure.networkAccess.internal of the image registry configuration.
  affects:
  - {kind: ClusterOperator, name: image-registry}
  causes: [image/registry-storage-error, logs/error-flood]
  references:
  - {title: "The fix: cluster-image-registry-operator#1125", url: "https://github.com/openshift/cluster-image-registry-operator/pull/1125"}
  examples:
    match: 'failed to discover vnet name, please provide network details manually: "vnet with tag ''kubernetes.io_cluster.demo-x7k2p: [owned shared]'' not found"'
    noMatch: 'failed to discover vnet name, please provide network details manually: "context deadline exceeded"'

- id: bug/registry-rejects-new-aws-regions
  title: The image registry does not know the AWS region of its bucket
  pastTitle: The image registry did not know the AWS region of its bucket
  severity: critical
  bug:
    id: OCPBUGS-49693
    fixedIn:
    - {release: 4.16.38, id: OCPBUGS-49696}
    - {release: 4.17.17, id: OCPBUGS-49695}
    - {release: 4.18.0}
  match:
  - log: {namespace: openshift-image-registry, container: registry}
    literals: "invalid region provided: "
    regexp: "provided: (ap-southeast-[57]|il-central-1|mx-central-1)"
  explanation: The registry checks its region against a list that lacks the newer AWS regions, and exits.
  affects:
  - {kind: ClusterOperator, name: image-registry}
  causes: [workload/crash-loop, workload/frequent-restarts, logs/recent-crash, image/registry-storage-error, logs/error-flood]
  references:
  - {title: "The fix: image-registry#423", url: "https://github.com/openshift/image-registry/pull/423"}
  examples:
    match: "panic: invalid region provided: mx-central-1"
    noMatch: "panic: invalid region provided: us-east1"

- id: bug/registry-rejects-ca-west-1
  title: The image registry does not know the AWS region ca-west-1
  pastTitle: The image registry did not know the AWS region ca-west-1
  severity: critical
  bug:
    id: OCPBUGS-29233
    fixedIn:
    - {release: 4.15.11, id: OCPBUGS-31641}
    - {release: 4.16.0}
  match:
  - log: {namespace: openshift-image-registry, container: registry}
    literals: "invalid region provided: ca-west-1"
  explanation: The registry checks its region against a list that lacks ca-west-1, and exits.
  affects:
  - {kind: ClusterOperator, name: image-registry}
  causes: [workload/crash-loop, workload/frequent-restarts, logs/recent-crash, image/registry-storage-error, logs/error-flood]
  references:
  - {title: "The fix: cluster-image-registry-operator#1014", url: "https://github.com/openshift/cluster-image-registry-operator/pull/1014"}
  examples:
    match: "panic: invalid region provided: ca-west-1"
    noMatch: "panic: invalid region provided: ca-west1"

- id: bug/registry-panics-purging-uploads
  title: The image registry crashes while it removes failed uploads from S3 storage
  pastTitle: The image registry crashed while it removed failed uploads from S3 storage
  severity: warning
  bug:
    id: OCPBUGS-39108
    fixedIn:
    - {release: 4.16.48, id: OCPBUGS-60183}
    - {release: 4.17.38, id: OCPBUGS-60090}
    - {release: 4.18.0}
  match:
  - log: {namespace: openshift-image-registry, container: registry}
    literals: storage.getOutstandingUploads
  explanation: >-
    The S3 driver lists an empty upload directory twice, once with an empty name. The periodic cleanup of failed uploads panics on that
    entry.
  affects:
  - {kind: ClusterOperator, name: image-registry}
  causes: [workload/crash-loop, workload/frequent-restarts, logs/recent-crash]
  references:
  - {title: "The fix: image-registry#441", url: "https://github.com/openshift/image-registry/pull/441"}
  examples:
    match: github.com/distribution/distribution/v3/registry/storage.getOutstandingUploads.func1({0x1f2e4a0, 0xc000d8a1c0})
    noMatch: "PurgeUploads starting: olderThan=2026-02-25 12:00:00, actuallyDelete=true"

- id: bug/registry-ignores-virtual-hosted-style
  title: The image registry ignores virtualHostedStyle for its custom S3 endpoint
  severity: critical
  confidence: suspected
  bug:
    id: OCPBUGS-32710
    fixedIn:
    - {release: 4.15.17, id: OCPBUGS-34539}
    - {release: 4.16.0, id: OCPBUGS-34166}
  versions: ">=4.14.0"
  match:
  - object:
      kind: Config.imageregistry.operator.openshift.io
      cel: object.spec.storage.s3.virtualHostedStyle && object.spec.storage.s3.regionEndpoint != ''
      evidence: spec.storage.s3.virtualHostedStyle
    literals: regionEndpoint
  corroborate:
  - condition: {kind: ClusterOperator, name: image-registry, type: Available, status: "False"}
  - condition: {kind: ClusterOperator, name: image-registry, type: Degraded, status: "True"}
  explanation: >-
    With a regionEndpoint, the registry always puts the bucket into the path of a request. A storage service that accepts only
    virtual-hosted requests rejects them, and the registry does not become ready.
  affects:
  - {kind: ClusterOperator, name: image-registry}
  causes: [image/registry-storage-error, logs/error-flood]
  references:
  - {title: "The fix: cluster-image-registry-operator#1048", url: "https://github.com/openshift/cluster-image-registry-operator/pull/1048"}
  examples:
    match:
      with: "Available: The deployment does not have available replicas"
      objects: |
        {apiVersion: imageregistry.operator.openshift.io/v1, kind: Config, metadata: {name: cluster, creationTimestamp: "2026-03-04T08:00:00Z"},
          spec: {storage: {s3: {regionEndpoint: "https://s3.example.com", virtualHostedStyle: true}}}}
    noMatch:
      with: "Available: The deployment does not have available replicas"
      objects: |
        {apiVersion: imageregistry.operator.openshift.io/v1, kind: Config, metadata: {name: cluster, creationTimestamp: "2026-03-04T08:00:00Z"},
          spec: {storage: {s3: {regionEndpoint: "https://s3.example.com", virtualHostedStyle: false}}}}

- id: bug/registry-operator-panics-on-ibm-error
  title: The image registry operator crashes when a request to IBM Cloud gets no response
  pastTitle: The image registry operator crashed when a request to IBM Cloud got no response
  severity: warning
  bug:
    id: OCPBUGS-18103
    fixedIn:
    - {release: 4.15.0}
  match:
  - log: {namespace: openshift-image-registry, container: cluster-image-registry-operator}
    literals: ibmcos.(*driver).VolumeSecrets
  explanation: When the request for its resource key fails without a response, the operator still reads the status code of the response, and panics.
  affects:
  - {kind: ClusterOperator, name: image-registry}
  causes: [workload/crash-loop, workload/frequent-restarts, logs/recent-crash]
  references:
  - {title: "The fix: cluster-image-registry-operator#909", url: "https://github.com/openshift/cluster-image-registry-operator/pull/909"}
  examples:
    match: github.com/openshift/cluster-image-registry-operator/pkg/storage/ibmcos.(*driver).VolumeSecrets(0xc000b3e000)
    noMatch: github.com/openshift/cluster-image-registry-operator/pkg/storage/s3.(*driver).VolumeSecrets(0xc000b3e000)

- id: bug/registry-pull-secret-renewed-too-late
  title: Pulls from the image registry fail for a short time because pull secrets are renewed only after they have expired
  pastTitle: Pulls from the image registry failed for a short time because pull secrets were renewed only after they had expired
  severity: warning
  confidence: suspected
  bug:
    id: OCPBUGS-50507
    fixedIn:
    - {release: 4.18.9, id: OCPBUGS-54304}
    - {release: 4.19.0}
  versions: ">=4.16.0"
  match:
  - event: {kind: Pod}
    literals: image-registry.openshift-image-registry.svc
    regexp: authentication required|unauthorized|invalid username/password
    while: any
  corroborate:
  - log: {namespace: openshift-kube-apiserver, container: kube-apiserver}
    literals: service account token has expired
  - log: {namespace: openshift-image-registry, container: registry}
    literals: "invalid token: Unauthorized"
  explanation: >-
    The token in the pull secret of a service account is valid for one hour. The controller miscalculates when to renew it, so pulls and
    builds fail between the expiry and the renewal. A pull secret that was made by hand from an old token fails in the same way.
  causes: [image/pull-unauthorized, workload/image-pull]
  references:
  - {title: "The fix: openshift-controller-manager#369", url: "https://github.com/openshift/openshift-controller-manager/pull/369"}
  examples:
    match:
      text: 'Failed to pull image "image-registry.openshift-image-registry.svc:5000/shop/web:latest": reading manifest latest in image-registry.openshift-image-registry.svc:5000/shop/web: authentication required'
      with: '"Unable to authenticate the request" err="[invalid bearer token, service account token has expired]"'
    noMatch:
      text: 'Failed to pull image "image-registry.openshift-image-registry.svc:5000/shop/web:latest": reading manifest latest in image-registry.openshift-image-registry.svc:5000/shop/web: authentication required'
      with: '"Unable to authenticate the request" err="invalid bearer token"'

- id: bug/credential-operator-lists-all-secrets
  title: The Cloud Credential Operator cannot start because it lists all Secrets in one request
  pastTitle: The Cloud Credential Operator could not start because it listed all Secrets in one request
  severity: critical
  confidence: suspected
  bug:
    id: OCPBUGS-39531
    fixedIn:
    - {release: 4.15.32, id: OCPBUGS-41235}
    - {release: 4.16.12, id: OCPBUGS-41234}
    - {release: 4.17.0, id: OCPBUGS-41233}
  versions: ">=4.14.0"
  match:
  - log: {namespace: openshift-cloud-credential-operator, container: cloud-credential-operator}
    literals: failed to list secrets
    regexp: "fatal.*(time allotted|timeout: request|stream error|deadline exceeded|unexpected error when reading)"
    unless: dial tcp
  explanation: >-
    When it starts, the operator fetches every Secret of the cluster at once. With very many Secrets, the request times out and the operator
    exits. A slow API server gives the same error.
  affects:
  - {kind: ClusterOperator, name: cloud-credential}
  causes: [workload/crash-loop, workload/frequent-restarts, logs/recent-crash]
  references:
  - {title: "The fix: cloud-credential-operator#754", url: "https://github.com/openshift/cloud-credential-operator/pull/754"}
  examples:
    match: level=fatal msg="failed to list secrets" error="the server was unable to return a response in the time allotted, but may still be processing the request (get secrets)"
    noMatch: 'level=fatal msg="failed to list secrets" error="dial tcp 172.30.0.1:443: connect: connection refused"'

- id: bug/credential-operator-tests-invalid-gcp-permission
  title: The Cloud Credential Operator is degraded because GCP rejects one of the permissions that it tests
  pastTitle: The Cloud Credential Operator was degraded because GCP rejected one of the permissions that it tested
  severity: critical
  bug:
    id: OCPBUGS-36140
    fixedIn:
    - {release: 4.15.27, id: OCPBUGS-37288}
    - {release: 4.16.5, id: OCPBUGS-36834}
    - {release: 4.17.0}
  platforms: [GCP]
  match:
  - condition: {kind: CredentialsRequest.cloudcredential.openshift.io, type: CredentialsProvisionFailure, status: "True"}
    literals: is not valid for this resource
  - log: {namespace: openshift-cloud-credential-operator, container: cloud-credential-operator}
    literals: is not valid for this resource
    regexp: error testing permissions
  explanation: >-
    In passthrough mode, the operator asks GCP whether its credentials have each required permission. GCP sometimes answers that a
    permission is not valid for the project, and the operator then fails the whole check.
  affects:
  - {kind: ClusterOperator, name: cloud-credential}
  causes: [credentials/cco-requests-failing, credentials/cco-insufficient-permissions, credentials/cco-root-secret-missing, logs/error-flood]
  causesAnywhere: [credentials/cco-requests-failing]
  references:
  - {title: "The fix: cloud-credential-operator#730", url: "https://github.com/openshift/cloud-credential-operator/pull/730"}
  examples:
    match: "error testing permissions: googleapi: Error 400: Permission compute.organizations.listAssociations is not valid for this resource., badRequest"
    noMatch: "error testing permissions: context deadline exceeded"

- id: bug/credential-operator-logs-missing-role
  title: The Cloud Credential Operator reports errors for CredentialsRequests that need no role
  pastTitle: The Cloud Credential Operator reported errors for CredentialsRequests that needed no role
  severity: warning
  confidence: suspected
  bug:
    id: OCPBUGS-33566
    fixedIn:
    - {release: 4.15.22, id: OCPBUGS-36291}
    - {release: 4.16.2, id: OCPBUGS-34117}
    - {release: 4.17.0}
  match:
  - condition: {kind: CredentialsRequest.cloudcredential.openshift.io, type: CredentialsProvisionFailure, status: "True"}
    literals: an empty awsSTSIAMRoleARN was found
  - log: {namespace: openshift-cloud-credential-operator, container: cloud-credential-operator}
    literals: an empty awsSTSIAMRoleARN was found
    count: 5
  explanation: >-
    On a cluster that uses AWS STS, the operator treats each CredentialsRequest without a role ARN as an error, and retries it several times a
    second. The requests of the platform do not need one. An operator that needs a role and was given none causes the same message.
  affects:
  - {kind: ClusterOperator, name: cloud-credential}
  causes: [credentials/cco-requests-failing, credentials/cco-insufficient-permissions, credentials/cco-root-secret-missing, logs/error-flood]
  references:
  - {title: "The fix: cloud-credential-operator#709", url: "https://github.com/openshift/cloud-credential-operator/pull/709"}
  examples:
    match: 'level=error msg="error syncing credentials: an empty awsSTSIAMRoleARN was found so no Secret was created"'
    noMatch: level=debug msg="CredentialsRequest has no awsSTSIAMRoleARN, no reason to sync"

- id: bug/credential-operator-tests-head-bucket
  title: The Cloud Credential Operator requires the permission s3:HeadBucket, which does not exist in AWS
  pastTitle: The Cloud Credential Operator required the permission s3:HeadBucket, which does not exist in AWS
  severity: critical
  bug:
    id: OCPBUGS-31678
    fixedIn:
    - {release: 4.15.11, id: OCPBUGS-31924}
    - {release: 4.16.0}
  versions: ">=4.14.0"
  match:
  - log: {namespace: openshift-cloud-credential-operator, container: cloud-credential-operator}
    literals: Action not allowed with tested creds
    regexp: s3:HeadBucket
  - installLog: {level: warning}
    literals: Action not allowed with tested creds
    regexp: s3:HeadBucket
  explanation: >-
    The check of the AWS credentials includes a permission that AWS does not define. Credentials that list their permissions one by one fail
    the check.
  affects:
  - {kind: ClusterOperator, name: cloud-credential}
  causes: [credentials/cco-requests-failing, credentials/cco-insufficient-permissions, credentials/cco-root-secret-missing, logs/error-flood]
  causesAnywhere: [installer/install-cloud-permissions, credentials/cco-insufficient-permissions]
  references:
  - {title: "The fix: cloud-credential-operator#691", url: "https://github.com/openshift/cloud-credential-operator/pull/691"}
  examples:
    match: level=warning msg="Action not allowed with tested creds" action="s3:HeadBucket"
    noMatch: level=warning msg="Action not allowed with tested creds" action="s3:ListBucket"

- id: bug/credential-operator-needs-removed-gcp-root
  title: The Cloud Credential Operator wants to change GCP roles that are correct, and fails because the root credential was removed
  pastTitle: The Cloud Credential Operator wanted to change GCP roles that were correct, and failed because the root credential was removed
  severity: warning
  confidence: suspected
  bug:
    id: OCPBUGS-28787
    fixedIn:
    - {release: 4.15.3, id: OCPBUGS-30412}
    - {release: 4.16.0}
  versions: ">=4.15.0"
  platforms: [GCP]
  match:
  - condition: {kind: CredentialsRequest.cloudcredential.openshift.io, type: CredentialsProvisionFailure, status: "True"}
    literals: detected need for policy update, but no root creds available
  - log: {namespace: openshift-cloud-credential-operator, container: cloud-credential-operator}
    literals: detected need for policy update, but no root creds available
  explanation: >-
    In mint mode, the operator takes its own custom roles for surplus ones. It needs the root credential to remove them, and becomes
    degraded about an hour after that credential is removed.
  affects:
  - {kind: ClusterOperator, name: cloud-credential}
  causes: [credentials/cco-requests-failing, credentials/cco-insufficient-permissions, credentials/cco-root-secret-missing, logs/error-flood]
  causesAnywhere: [credentials/cco-requests-failing, credentials/cco-root-secret-missing]
  references:
  - {title: "The fix: cloud-credential-operator#686", url: "https://github.com/openshift/cloud-credential-operator/pull/686"}
  examples:
    match: "error syncing creds in mint-mode: detected need for policy update, but no root creds available"
    noMatch: "error determining whether policy binding update is needed: context deadline exceeded"

- id: bug/credential-operator-panics-on-aws-secret
  title: The Cloud Credential Operator crashes because a cluster that is not on AWS has an AWS root Secret
  pastTitle: The Cloud Credential Operator crashed because a cluster that was not on AWS had an AWS root Secret
  severity: critical
  bug:
    id: OCPBUGS-28535
    fixedIn:
    - {release: 4.16.0}
  match:
  - log: {namespace: openshift-cloud-credential-operator, container: cloud-credential-operator}
    literals: ".LoadInfrastructureRegion("
  explanation: When it finds an AWS root Secret, the operator reads the AWS region of the cluster, and panics if the cluster is on another platform.
  affects:
  - {kind: ClusterOperator, name: cloud-credential}
  causes: [workload/crash-loop, workload/frequent-restarts, logs/recent-crash]
  references:
  - {title: "The fix: cloud-credential-operator#667", url: "https://github.com/openshift/cloud-credential-operator/pull/667"}
  examples:
    match: github.com/openshift/cloud-credential-operator/pkg/operator/utils/aws.LoadInfrastructureRegion({0x3a1f2c0, 0xc000a4e000})
    noMatch: github.com/openshift/cloud-credential-operator/pkg/operator/utils.LoadInfrastructureName({0x3a1f2c0, 0xc000a4e000})

- id: bug/registry-needs-user-api
  title: The image registry cannot authenticate users on a cluster with an external OIDC provider
  pastTitle: The image registry could not authenticate users on a cluster with an external OIDC provider
  severity: critical
  bug:
    id: OCPBUGS-35335
    fixedIn:
    - {release: 4.15.21, id: OCPBUGS-36287}
    - {release: 4.16.2, id: OCPBUGS-35567}
    - {release: 4.17.0}
  match:
  - log: {namespace: openshift-image-registry, container: registry}
    literals: Get user failed with error
    unless: Unauthorized
  corroborate:
  - object:
      kind: Authentication.config.openshift.io
      cel: object.spec.type == "OIDC"
      evidence: spec.type
  explanation: >-
    The registry identifies a user through the OpenShift user API, which does not exist when an external OIDC provider replaces the OAuth
    server. Pushes and pulls fail.
  causes: [logs/error-flood]
  references:
  - {title: "The fix: image-registry#406", url: "https://github.com/openshift/image-registry/pull/406"}
  examples:
    match:
      text: 'level=error msg="Get user failed with error: the server could not find the requested resource (get users.user.openshift.io ~)"'
      objects: |
        {apiVersion: config.openshift.io/v1, kind: Authentication, metadata: {name: cluster, creationTimestamp: "2026-03-04T08:00:00Z"},
          spec: {type: OIDC}}
    noMatch:
      text: 'level=error msg="Get user failed with error: Unauthorized"'
      objects: |
        {apiVersion: config.openshift.io/v1, kind: Authentication, metadata: {name: cluster, creationTimestamp: "2026-03-04T08:00:00Z"},
          spec: {type: OIDC}}

- id: bug/pod-identity-webhook-sets-no-region
  title: Pods cannot assume their AWS role because they are given no region
  pastTitle: Pods could not assume their AWS role because they were given no region
  severity: warning
  confidence: suspected
  bug:
    id: OCPBUGS-45937
    fixedIn:
    - {release: 4.15.42, id: OCPBUGS-45940}
    - {release: 4.16.28, id: OCPBUGS-45939}
    - {release: 4.17.10, id: OCPBUGS-45938}
    - {release: 4.18.0}
  versions: ">=4.14.0"
  platforms: [AWS]
  match:
  - log: {namespace: "*"}
    literals: AssumeRoleWithWebIdentity, failed to resolve service endpoint
    regexp: region
  explanation: >-
    The pod identity webhook gives a pod its role and token, but no AWS region. Programs that use version 2 of the AWS SDK for Go need a
    region to find the Security Token Service.
  causes: [workload/crash-loop, workload/frequent-restarts, logs/recent-crash, logs/error-flood]
  references:
  - {title: "The fix: cloud-credential-operator#802", url: "https://github.com/openshift/cloud-credential-operator/pull/802"}
  examples:
    match: "operation error STS: AssumeRoleWithWebIdentity, failed to resolve service endpoint, an AWS region is required, but was not found"
    noMatch: "operation error STS: AssumeRoleWithWebIdentity, https response error StatusCode: 403"

- id: bug/build-ignores-proxy-trust-bundle
  title: Builds do not trust a registry whose CA is only in the trust bundle of the cluster proxy
  severity: warning
  confidence: suspected
  bug:
    id: OCPBUGS-45268
    fixedIn:
    - {release: 4.16.39, id: OCPBUGS-49914}
    - {release: 4.17.16}
  versions: ">=4.14.0"
  match:
  - object:
      kind: Build.build.openshift.io
      cel: >-
        object.status.phase == "Failed" && object.status.logSnippet.contains("certificate signed by unknown authority") &&
        object.status.logSnippet.contains("registry") && now - timestamp(object.metadata.creationTimestamp) < duration("24h")
      evidence: status.logSnippet
    literals: x509
  corroborate:
  - object:
      kind: Proxy
      cel: object.spec.trustedCA.name != ""
      evidence: spec.trustedCA.name
  explanation: >-
    A build does not use the trustedCA bundle of the Proxy object when it connects to a registry. This bug applies only if that bundle
    contains the CA of the registry.
  references:
  - {title: OpenShift 4.16 release notes, url: "https://github.com/openshift/lightspeed-rag-content/blob/05480d994e5cdc638389da51ef1f7a8cd05e701d/ocp-product-docs-plaintext/4.16/release_notes/ocp-4-16-release-notes.txt"}
  examples:
    match:
      objects: |
        {apiVersion: build.openshift.io/v1, kind: Build, metadata: {name: web-1, namespace: shop, creationTimestamp: "2026-03-04T08:00:00Z"},
          status: {phase: Failed, logSnippet: "pinging container registry registry.example.com: x509: certificate signed by unknown authority"}}
        ---
        {apiVersion: config.openshift.io/v1, kind: Proxy, metadata: {name: cluster, creationTimestamp: "2026-03-04T08:00:00Z"},
          spec: {httpsProxy: "http://proxy.example.com:3128", trustedCA: {name: user-ca-bundle}}}
    noMatch:
      objects: |
        {apiVersion: build.openshift.io/v1, kind: Build, metadata: {name: web-1, namespace: shop, creationTimestamp: "2026-03-04T08:00:00Z"},
          status: {phase: Failed, logSnippet: "pinging container registry registry.example.com: x509: certificate signed by unknown authority"}}
        ---
        {apiVersion: config.openshift.io/v1, kind: Proxy, metadata: {name: cluster, creationTimestamp: "2026-03-04T08:00:00Z"},
          spec: {httpsProxy: "http://proxy.example.com:3128", trustedCA: {name: ""}}}
