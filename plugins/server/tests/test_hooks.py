from support import plugin


def test_middleware_surrounds_each_route_in_order(start):
    passed = []

    def noting(name):
        def middleware(app):
            async def serve(scope, receive, send):
                passed.append((name, scope["path"]))
                await app(scope, receive, send)

            return serve

        return middleware

    http = start(plugins=[plugin("notes", http_middleware=[noting("outer"), noting("inner")])]).http
    passed.clear()
    assert http.get("/api/v1/sessions").status_code == 200
    assert passed == [("outer", "/api/v1/sessions"), ("inner", "/api/v1/sessions")]
