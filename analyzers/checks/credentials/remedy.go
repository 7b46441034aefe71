package credentials

import (
	"cmp"
	"slices"
	"strings"

	"mgtriage/cluster"
	"mgtriage/cluster/release"
	"mgtriage/graph"
	"mgtriage/internal/shell"
)

// setup is what decides the remedy for a missing annotation.
type setup struct {
	offering cluster.Offering
	style    style
	platform string
	// needsRoleAdmin marks the check that 4.14 makes on GCP outside manual mode.
	needsRoleAdmin bool
	on47           bool
	clusterID      string
	// minor and version name the target. If the input does not show it, they are placeholders.
	minor, version string
	versionGuessed bool
	// allowed is the value for the annotation, which must also be later than a release that was rolled back.
	allowed string
	// image is the target's, if it has been requested or is offered.
	image    string
	evidence []graph.Evidence
}

func setupOf(g *graph.Graph, blocker release.UpgradeBlocker) setup {
	s := setup{
		offering:       cluster.ContextOf(g).Offering,
		platform:       cluster.Platform(g),
		needsRoleAdmin: blocker.Says("RoleAdmin"),
		on47:           release.Current(g) == release.Minor{Major: 4, Minor: 7},
		clusterID:      "CLUSTER",
		minor:          "X.Y",
		version:        "X.Y.Z",
	}
	var issuer []graph.Evidence
	if !s.needsRoleAdmin {
		s.style, issuer = styleOf(g)
	}
	s.evidence = slices.Concat(cluster.ContextOf(g).OfferingEvidence, issuer)
	if cv := cluster.ClusterVersion(g); cv != nil {
		s.clusterID = cmp.Or(cv.Text("spec", "clusterID"), s.clusterID)
	}
	next, version := release.NextMinor(g)
	if next.Known() {
		s.minor, s.version = next.String(), cmp.Or(version, next.String()+".0")
	}
	s.versionGuessed, s.allowed = version == "", s.minor
	if highest := release.MinorOf(completedVersion(g)); highest.Known() && !next.After(highest) {
		s.allowed = highest.Next().String()
	}
	if version != "" {
		s.image = release.ImageOf(g, version)
	}
	return s
}

func (s setup) describe() string {
	if s.needsRoleAdmin {
		return "From 4.15 on, the cluster's GCP service account needs more permissions. The operator waits for confirmation that it has them."
	}
	return "This " + strings.TrimSpace(string(s.offering)+" cluster") + " uses " + string(cmp.Or(s.style, "credentials that the operator does not manage")) +
		", so each minor update needs a confirmation that the credentials are ready for it."
}

const serviceAnnotates = " The service sets the annotation, so do not set it yourself."

// remedy always ends with the annotation, because the annotation only confirms that the other steps are done.
func (s setup) remedy() (text string, commands []string) {
	switch {
	case s.needsRoleAdmin && !s.offering.Managed():
		return "Grant the RoleAdmin role to the service account whose key is in kube-system/gcp-credentials. Only then set the annotation.",
			[]string{s.annotate()}
	case s.needsRoleAdmin:
		return "Grant the RoleAdmin role to the cluster's GCP service account, or ask the support of " + string(s.offering) + " to do so." + serviceAnnotates, nil
	case s.on47 && (s.offering == cluster.ROSA || s.offering == cluster.UnknownOffering && (s.platform == "" || s.style != plainManual && s.platform == "AWS")):
		return s.rosa47()
	case s.offering == cluster.ROSA && s.style != plainManual:
		return "Update the account and operator roles, and then start the update." + serviceAnnotates + s.versionNote(), []string{
			shell.Command("rosa upgrade roles -c %s --cluster-version=%s", s.clusterID, s.version),
			shell.Command("rosa upgrade cluster -c %s", s.clusterID),
		}
	case s.offering == cluster.Dedicated && s.platform == "GCP" && s.style != plainManual:
		return "Update the cluster's WIF configuration, and then start the update in OpenShift Cluster Manager. " +
				"Replace WIF_CONFIG with the name of the configuration." + serviceAnnotates,
			[]string{shell.Command("ocm gcp update wif-config WIF_CONFIG --version %s", s.minor)}
	case s.offering == cluster.ARO && s.style != plainManual:
		return "Tell the service which release to prepare for, using all three parts of the version. " +
				"Replace CLUSTER and RESOURCE_GROUP with the cluster's name and resource group." + serviceAnnotates + s.versionNote(),
			[]string{shell.Command("az aro update --name CLUSTER --resource-group RESOURCE_GROUP --upgradeable-to %s", s.version)}
	case s.offering.Managed():
		return "Request the update to " + s.minor + " through the " + string(s.offering) + " service, which prepares the credentials, " +
			"or contact its support." + serviceAnnotates, nil
	}
	return s.selfManaged()
}

func (s setup) rosa47() (string, []string) {
	text := "On ROSA with STS, use ROSA CLI 1.1.3 or newer to create the account roles again, and add the original --prefix if there was one. " +
		"That grants elasticloadbalancing:DeregisterTargets. Only then set the annotation. " +
		`Red Hat's article "ROSA STS 4.7 clusters are prevented from upgrading with an annotation on the CloudCredential CustomResource" describes this.`
	if s.offering == cluster.UnknownOffering {
		text += " The input does not show whether this is a ROSA cluster. If it is not, update the credentials for 4.8 manually instead of the first command."
	}
	s.allowed = "v4.8"
	return text, []string{"rosa create account-roles", s.annotate()}
}

// selfManaged is the remedy for a cluster whose own administrators prepare the credentials.
func (s setup) selfManaged() (string, []string) {
	text := "Prepare the credentials for " + s.minor + ", and only then set the annotation. Extract the CredentialsRequests from the release image. "
	switch s.style {
	case sts, wif, workloadIdentity:
		run := map[style]string{sts: "ccoctl aws create-all", wif: "ccoctl gcp create-all", workloadIdentity: "ccoctl azure create-managed-identities"}[s.style]
		text += "Run " + run + " on them, using the ccoctl of that release and the options that were used for the installation. " +
			"Then apply the manifests/*-credentials.yaml files that it writes."
	case plainManual:
		text += "Give each component's cloud account the permissions that its request lists, and create any Secrets that are new."
	default:
		text += "Update the permissions and Secrets to match them. If the cluster uses short-lived tokens, use the ccoctl of that release to do so."
	}
	if s.offering == cluster.UnknownOffering {
		text += " These steps are for a self-managed cluster, and the input does not confirm that this is one. A managed service sets the annotation itself."
	}
	if s.image == "" {
		text += " Replace RELEASE_IMAGE with the image of the release that you are updating to."
	}
	return text, []string{s.extract(), s.annotate()}
}

// extract names the cloud, because ccoctl fails on a request for another cloud.
func (s setup) extract() string {
	command := shell.Command("oc adm release extract --credentials-requests --from=%s --to=credentials-requests", cmp.Or(s.image, "RELEASE_IMAGE"))
	if cluster.IsPublicCloud(s.platform) {
		command += " --cloud=" + strings.ToLower(s.platform)
	}
	return command
}

func (s setup) annotate() string {
	return shell.Command("oc annotate cloudcredential cluster %s --overwrite", release.AnnotationKey+"="+s.allowed)
}

func (s setup) versionNote() string {
	if s.versionGuessed {
		return " Replace " + s.version + " with the release that you are updating to."
	}
	return ""
}
