package anonymize

import (
	"testing"

	"mgtriage/finding"
)

func TestReplacesUsersHoweverTheyAreEscaped(t *testing.T) {
	for text, want := range map[string]string{
		`{"username":"globex\\tsmith"} is globex\tsmith`:                 `{"username":"org-0001\\user-0001"} is org-0001\user-0001`,
		`{"username":"r\u0026d-jane"} is r&d-jane`:                       `{"username":"user-0001"} is user-0001`,
		`{"username":"Roe, Jane","groups":["a, b \u0026 c","system:x"]}`: `{"username":"user-0001","groups":["user-0002","system:x"]}`,
		`{"username":"jane \"jj\" roe"} is jane "jj" roe`:                `{"username":"user-0001"} is user-0001`,
		`{"username":"Jane Roe <jane@acme.test>"}`:                       `{"username":"user-0001 <email-0001>"}`,
		`{"username":"jsmith@globex"}, cut in {"username":"mdupo`:        `{"username":"user-0001"}, cut in {"username":"user-0002`,
		`{"username":"https://sso.acme.test#j\u00fcrgen"} is Jürgen`:     `{"username":"https://host-0001#user-0001"} is user-0001`,
		`User "o'brien" cannot get /users/o%27brien as 'o'\''brien'`:     `User "user-0001" cannot get /users/user-0001 as 'user-0001'`,
		`err="User \"r\\u0026d-jane\" and user \"globex\\\\mdupont\""`:   `err="User \"user-0001\" and user \"org-0001\\\\user-0002\""`,
		`username: 'o''brien' is o'brien`:                                `username: 'user-0001' is user-0001`,
		`user=josé and User "İlker"`:                                     `user=user-0001 and User "user-0002"`,
		`CN=Roe\, Jane,OU=Users`:                                         `CN=user-0001,OU=Users`,
		`sean.o'brien@acme.test is sean.o\u0027brien%40acme.test`:        `email-0001 is email-0001`,
		`to 'josé@acme.test'`:                                            `to 'email-0001'`,
		`User "kube:admin", user "" and user "system:node:x"`:            `User "kube:admin", user "" and user "system:node:x"`,
	} {
		if got := Apply(New(finding.Result{Problems: []finding.Problem{{Message: text}}}), text); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}
