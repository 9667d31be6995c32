"""What an agent shows besides text: artifacts, trees of components, and charts."""
