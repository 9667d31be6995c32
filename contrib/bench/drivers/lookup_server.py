"""The workload's tool, on an MCP server over stdio."""

from mcp.server import MCPServer
from mcp.types import ToolAnnotations
from workload import lookup

if __name__ == "__main__":
    server = MCPServer("bench")
    server.tool(annotations=ToolAnnotations(read_only_hint=True), structured_output=False)(lookup)
    server.run()
