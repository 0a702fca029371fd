/** Shows push messages. The service worker, `/sw.js`, loads this as a classic script. */
