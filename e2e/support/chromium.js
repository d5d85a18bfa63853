import which from 'which';

const names = ['chromium', 'chromium-browser', 'google-chrome'];

/** The system's Chromium if there is one; otherwise Playwright uses its own. */
export const launchOptions = {
  executablePath:
    process.env.CHROMIUM_PATH ??
    names.map((name) => which.sync(name, { nothrow: true })).find(Boolean) ??
    undefined,
  args: ['--disable-quic'],
};
