"""The site as an installed app: its manifest, its service worker and the pages kept offline."""
