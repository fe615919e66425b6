package companion

import (
	"io"
	"strings"
	"testing"
)

func FuzzReadPost(f *testing.F) {
	f.Add("POST / HTTP/1.1\r\nHost: localhost:1\r\nContent-Type: application/json\r\nContent-Length: 2\r\n\r\n{}")
	f.Add("GET / HTTP/1.1\r\nHost: example.com\r\nOrigin: null\r\n\r\n")
	f.Fuzz(func(t *testing.T, request string) {
		body, status, err := readPost(strings.NewReader(request), io.Discard)
		taken := strings.HasPrefix(request, "POST ") && strings.Contains(strings.ToLower(request), "application/json") && strings.Contains(request, string(body))
		if (err == nil) != (status == "200 OK") || err == nil && !taken {
			t.Errorf("%q, %s, %v", body, status, err)
		}
	})
}
