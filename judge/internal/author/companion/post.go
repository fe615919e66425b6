package companion

import (
	"errors"
	"fmt"
	"io"
	"mime"
	"net"
	"net/http"
	"slices"
	"strings"

	"example.com/judgekit/judge/internal/base/units"
)

const largestPost = 16 * units.MB

// readPost returns a request's body, or the status to refuse it with.
func readPost(w http.ResponseWriter, r *http.Request) (body []byte, status int, err error) {
	switch kind, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type")); {
	case !isLoopback(r.Host):
		return nil, http.StatusForbidden, fmt.Errorf("it is addressed to %q, not to localhost", r.Host)
	case slices.ContainsFunc(r.Header["Origin"], isWebPage):
		return nil, http.StatusForbidden,
			fmt.Errorf("it comes from the web page %q, not from the extension", r.Header.Get("Origin"))
	case r.Method != http.MethodPost:
		return nil, http.StatusMethodNotAllowed, errors.New("it is not a POST")
	case kind != "application/json":
		return nil, http.StatusUnsupportedMediaType, errors.New("it is not application/json")
	}
	body, err = io.ReadAll(http.MaxBytesReader(w, r.Body, int64(largestPost)))
	if errors.As(err, new(*http.MaxBytesError)) {
		return nil, http.StatusRequestEntityTooLarge, fmt.Errorf("it is larger than %v", largestPost)
	}
	return body, http.StatusBadRequest, err
}

// isLoopback refuses other names: a page can point its own at this machine.
func isLoopback(host string) bool {
	if name, _, err := net.SplitHostPort(host); err == nil {
		host = name
	}
	return slices.Contains([]string{"localhost", "127.0.0.1", "::1", "[::1]"}, strings.ToLower(host))
}

func isWebPage(origin string) bool {
	scheme, _, _ := strings.Cut(origin, "://")
	return !slices.Contains([]string{"chrome-extension", "moz-extension", "safari-web-extension"}, scheme)
}
