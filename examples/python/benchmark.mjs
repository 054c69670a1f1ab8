// promptfoo loads these by path only. Through this file, the configs work wherever the folder is copied.
export { generateTests, hooks } from 'finagent-redteam';
