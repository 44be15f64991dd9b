export default { name: 'echo', tools: { echo: async ({ text }) => text } };
