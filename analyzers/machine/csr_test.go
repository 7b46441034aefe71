package machine

import (
	"crypto/ed25519"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/base64"
	"encoding/pem"
	"fmt"
	"testing"

	"mgtriage/internal/checktest"
)

// csr is a request by the bootstrapper, for node a.
func csr(t *testing.T, name, signer, age, status string) string {
	t.Helper()
	request, err := x509.CreateCertificateRequest(nil, &x509.CertificateRequest{Subject: pkix.Name{CommonName: "system:node:a"}}, ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize)))
	if err != nil {
		t.Fatal(err)
	}
	return fmt.Sprintf("apiVersion: certificates.k8s.io/v1\nkind: CertificateSigningRequest\nmetadata: {name: %s, creationTimestamp: %s}\nspec:\n  signerName: %s\n  request: %s\nstatus: {%s}",
		name, checktest.Before(age), signer, base64.StdEncoding.EncodeToString(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE REQUEST", Bytes: request})), status)
}

func TestRequests(t *testing.T) {
	const approved, denied = "conditions: [{type: Approved, status: 'True'}]", "conditions: [{type: Denied, status: 'True'}]"
	gather, issued := checktest.Objects, csr(t, "csr-c", servingSigner, "10m", approved+", certificate: AAAA")
	checktest.Cases(t, Checks(), []checktest.Case{
		{Name: "serving", ID: "machine/csr-pending-kubelet-serving", Severity: warning, Says: []string{"2 kubelet serving", "a is waiting", "approve csr-a"},
			Files: gather(csr(t, "csr-b", servingSigner, "16m", ""), csr(t, "csr-a", servingSigner, "1m", ""))},
		{Name: "just made", Files: gather(csr(t, "csr-a", clientSigner, "1m", ""))},
		{Name: "superseded", Files: gather(csr(t, "csr-a", servingSigner, "1h", ""), issued)},
		{Name: "client", ID: "machine/csr-pending-node-client", Severity: critical, Files: gather(csr(t, "csr-a", clientSigner, "1h", ""), issued)},
		{Name: "renewal", ID: "machine/csr-pending-node-client", Severity: warning, Files: gather(csr(t, "csr-a", clientSigner, "1h", ""), node("a", "True"))},
		{Name: "another signer", Files: gather(csr(t, "csr-a", "example.com/signer", "1h", ""))},
		{Name: "denied", ID: "machine/csr-denied", Severity: warning, Files: gather(csr(t, "csr-a", servingSigner, "1h", denied))},
		{Name: "denied, then issued", Files: gather(csr(t, "csr-a", servingSigner, "1h", denied), issued)},
		{Name: "unsigned", ID: "machine/csr-not-issued", Severity: warning, Files: gather(csr(t, "csr-a", clientSigner, "1h", approved), issued)},
		{Name: "certificates left out", Files: gather(csr(t, "csr-a", clientSigner, "1h", approved))},
	})
}

func TestAPendingRequestExplainsAMachineWithoutANode(t *testing.T) {
	outcome := checktest.Run(t, checktest.Objects(csr(t, "csr-a", clientSigner, "50m", ""), machine("a", "1h", "", "phase: Provisioned")), Checks()...)
	if outcome.Fires("machine/provisioned-no-node", critical, "Approve").CausedBy != outcome.Fires("machine/csr-pending-node-client", critical).Fingerprint {
		t.Error("the Machine is not beneath the request")
	}
}
