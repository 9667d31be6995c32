from forge_kit.contracts import IsolatedSandboxContract


class TestE2B(IsolatedSandboxContract):
    pass
